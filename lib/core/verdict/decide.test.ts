import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeWithScores } from "./fixtures";

const judge = (url, link = 0.01, request = 0.01) => judgeWithScores(url, { link, request });
// Every benign link here is on an unfamiliar site, which one test checks.
const codes = ({ reasons }) => reasons.map((reason) => reason.code).filter((code) => code !== "unfamiliar");

test.each([
  [0.49, 0.1, "benign", []],
  [0.5, 0.1, "suspicious", ["link-model"]],
  [0.1, 0.8, "malicious", ["request-model"]],
  [0.9, 0.6, "malicious", ["link-model", "request-model"]],
])("the higher detector decides: link %d, request %d", (link, request, verdict, reasons) => {
  const decision = judge("https://example.com/a", link, request);
  expect(decision).toMatchObject({ verdict, probability: expect.closeTo(Math.max(link, request), 12) });
  expect(codes(decision)).toEqual(reasons);
});

test.each([
  ["https://good.example:pw@bad.example/", "suspicious", ["decoy-userinfo"]],
  ["https://bank.com-sign-in@bad.example/", "suspicious", ["decoy-userinfo"]],
  ["ftp://ann.smith:pw@files.example/", "benign", ["decoy-userinfo"]],
  ["https://example.com/@someone", "benign", []],
  ["https://bad.example\\@bank.com/", "suspicious", ["backslash-before-at"]],
  ["https://blog.example\\@someone", "benign", ["backslash-before-at"]],
  ["http://3221225985/", "suspicious", ["disguised-ip"]],
  ["http://0300.0.2.1/", "suspicious", ["disguised-ip"]],
  ["http://[::ffff:192.0.2.1]/", "suspicious", ["disguised-ip"]],
  ["http://192.0.2.1./", "benign", []],
  ["http://[2001:db8::1]/", "benign", []],
  ["https://exa\u200bmple.com/", "benign", ["hidden-character"]],
  ["https://exa%C2%ADmple.com/", "benign", ["hidden-character"]],
  ["https://example.com/invoice\u202efdp.exe", "suspicious", ["hidden-character"]],
  ["https://example.com/a\u200b", "benign", []],
  ["https://ex\u0430mple.com/", "suspicious", ["mixed-scripts"]],
  ["https://\u0440\u043e\u0445\u0435.net/", "suspicious", ["whole-script"]],
  ["https://\u0440\u043e\u0445\u0435.ru/", "benign", []],
  ["https://\u0440\u043e\u0445\u0435.рф/", "benign", []],
  ["https://москва.com/", "benign", []],
  ["https://files.example/Scan_0042.PDF.scr", "malicious", ["program-download"]],
  ["https://www.dropbox.com/s/a1/setup.exe?dl=1", "suspicious", ["opaque", "program-download"]],
  ["https://vendor.example/setup.exe", "benign", []],
  ["https://it-компания.com/", "benign", []],
  ["https://abc日本語.jp/", "benign", []],
  ["javascript:alert(document.cookie)", "malicious", ["script-scheme"]],
  ["javascript:void(0)", "benign", ["script-scheme"]],
  ["data:text/html;base64,PGI+", "malicious", ["data-scheme"]],
  ["data:image/svg+xml,<svg/>", "malicious", ["data-scheme"]],
  ["data:image/png;base64,iVBOR", "unknown", ["opaque"]],
  ["https://bit.ly/3xYzAbC", "unknown", ["opaque"]],
])("%j is %s", (url, verdict, reasons) => {
  const decision = judge(url);
  expect([decision.verdict, codes(decision)]).toEqual([verdict, reasons]);
  expect(decision.reasons.some(({ message }) => message.includes("raised"))).toBe(decision.probability > 0.011);
});

test("the link detector cannot flag a key that shows nothing", () => {
  const decision = judge("https://bit.ly/3xYzAbC", 1);
  expect([decision.verdict, codes(decision)]).toEqual(["unknown", ["opaque", "link-held-back"]]);
});

test("an attack, or a bad link that is spelled out, outranks unknown", () => {
  expect(judge("https://bit.ly/a?id=1", 0.01, 0.9).verdict).toBe("malicious");
  expect(judge("https://ad.doubleclick.net/clk?to=https://bad.example/", 0.9).verdict).toBe("malicious");
});

test("the chain shows each hop, and no password or recipient", () => {
  const inner = `https://www.google.com/url?q=${encodeURIComponent("https://ann:hunter2@example.com/a")}`;
  const decision = judge(`https://a.safelinks.protection.outlook.com/?url=${encodeURIComponent(inner)}&data=bob`);
  expect(decision.reasons.find(({ code }) => code === "wrapped").chain).toEqual([
    "https://a.safelinks.protection.outlook.com/",
    "https://www.google.com/url",
    "https://ann:***@example.com/a",
  ]);
  expect(JSON.stringify(decision)).not.toMatch(/hunter2|bob/);
});

test("weak evidence keeps the model's order, and never makes a link malicious", () => {
  const scores = [0.02, 0.3, 0.6, 0.79, 0.9].map((link) => judge("paypall.com", link).probability);
  expect(scores).toEqual([...new Set(scores)].sort());
  expect(scores[0]).toBeGreaterThanOrEqual(0.5);
  expect(scores[3]).toBeLessThan(0.8);
  expect(scores[4]).toBeCloseTo(0.9, 12);
});

test("scheme, www., host case, a final dot and a final slash change nothing", () => {
  const host = fc.constantFrom("paypal.com", "paypa1.com", "gogle.com", "chase.com.bad.example", "paypal-login.top");
  const spelling = fc.tuple(fc.constantFrom("", "http://", "https://"), fc.constantFrom("", "www."), fc.boolean());
  fc.assert(
    fc.property(host, spelling, fc.constantFrom("", ".", "/", "./"), (name, [scheme, www, upper], end) => {
      const url = scheme + www + (upper ? name.toUpperCase() : name) + end;
      expect(judge(url).probability).toBe(judge(name).probability);
    }),
    { seed: 4 },
  );
});

test.each([
  ["http://192.168.1.1/admin", "private-address"],
  ["http://printer.local/", "private-address"],
  ["https://acme.okta.com/login", "managed-tenant"],
])("%s is held low with a reason, and keeps the model's score in detectors", (url, code) => {
  const decision = judge(url, 0.99);
  expect([decision.verdict, codes(decision)]).toEqual(["benign", [code]]);
  expect(decision.detectors.link.probability).toBeCloseTo(0.99, 12);
});

test("whatever moves the probability from the detectors' own leaves a reason", () => {
  const host = fc.constantFrom(
    "a.example",
    "10.0.0.1",
    "bit.ly",
    "paypa1.com",
    "0x7f000001",
    "a.okta.com",
    "b@a.example",
  );
  const url = fc
    .tuple(host, fc.constantFrom("", "/a", "/?next=//", "/?dl=https://"), host)
    .map(([a, b, c]) => `https://${a}${b && b + c}`);
  fc.assert(
    fc.property(url, fc.double({ min: 0.02, max: 0.99, noNaN: true }), (input, link) => {
      const { probability, detectors, reasons } = judge(input, link);
      const moved = Math.abs(probability - detectors.link.probability) > 1e-9;
      expect(!moved || reasons.some(({ code }) => code !== "link-model")).toBe(true);
    }),
    { seed: 4, numRuns: 300 },
  );
});

test("a link that is not flagged says that its site is unfamiliar", () => {
  for (const url of ["example.com", "someone.github.io"])
    expect(judge(url).reasons).toMatchObject([{ code: "unfamiliar" }]);
});
