import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { loadClassifier } from "../../../host/load-classifier";
import { readAuthentication } from "./authentication";

const classifier = await loadClassifier();
afterAll(() => classifier.close());

const PASSED = "mx.example.org; spf=pass; dkim=pass; dmarc=pass";
const FAILED = "mx.example.org; spf=softfail; dkim=none; dmarc=fail";
const codes = ({ reasons }) => reasons.map(({ code }) => code);

async function judge(from, urls, authentication = [PASSED], hasUnread = false) {
  const source = { file: "mail", message: 1 };
  const headers = [...authentication.map((value) => ["authentication-results", value]), ["from", `ann@${from}`]];
  const items = urls.map((url) => ({ source, submission: { url } }));
  if (hasUnread) items.push({ source, error: { code: "unsupported-file", message: "Not read." } });
  return classifier.current.classifyMessage({ source, headers, text: "", attachments: [], items });
}

test.each([
  ["a shop's receipt", "ikea.com", ["https://www.ikea.com/orders", "https://www.instagram.com/ikea"]],
  ["a small firm's letter", "baeckerei-brandt.de", ["https://baeckerei-brandt.de/sortiment"]],
  ["a friend's note", "gmail.com", ["https://www.riversidegardenclub.org/events/spring-fair"]],
  ["a message without links", "baeckerei-brandt.de", []],
])("%s is benign", async (_, from, urls) => {
  expect((await judge(from, urls)).verdict).toBe("benign");
});

test("a hidden target or an unread part keeps a message from being benign", async () => {
  const tracked = await judge("ikea.com", [`https://click.ikea.com/?qs=${"7be0".repeat(20)}`]);
  expect([tracked.verdict, codes(tracked)]).toEqual(["unknown", ["opaque"]]);
  expect((await judge("ikea.com", ["https://www.ikea.com/"], [PASSED], true)).verdict).toBe("unknown");
});

test("a message can be flagged where no link is, and says why", async () => {
  const message = await judge("kundenpost-zentrale.net", ["https://tinyurl.com/4k2m9x"], [FAILED]);
  expect(message.probability).toBeGreaterThanOrEqual(0.5);
  expect(codes(message)).toEqual(expect.arrayContaining(["no-link-to-sender", "unfamiliar-sender"]));
});

test("a sender that imitates a brand is flagged, with or without links", async () => {
  expect(await judge("paypa1.com", [])).toMatchObject({
    verdict: "malicious",
    reasons: [{ code: "flagged-sender", brand: "PayPal" }],
  });
});

test.each(["micros0ft-support.com", "paypal-billing.com", "g00gle-security.net"])(
  "a sender at %s is flagged, though the link detector is surer than the rule",
  async (domain) => {
    const [alone] = await classifier.classify([{ url: domain }]);
    expect(await judge(domain, [])).toMatchObject({ verdict: alone.verdict, reasons: [{ code: "flagged-sender" }] });
  },
);

test("no sender, header or padding clears a link that is malicious, or that a rule flags", () => {
  const bad = fc.constantFrom("https://usps-redelivery-fee.icu/", "https://paypa1.com/", "https://micorsoft.com/");
  const from = fc.constantFrom("paypal.com", "google.com", "wikipedia.org");
  const property = fc.asyncProperty(
    bad,
    from,
    fc.nat(20),
    fc.subarray([PASSED, PASSED, FAILED]),
    async (url, sender, padding, headers) => {
      const honest = Array.from({ length: padding }, (_, index) => `https://www.${sender}/${index}`);
      const [alone] = await classifier.classify([{ url }]);
      expect((await judge(sender, [...honest, url], headers)).probability).toBeGreaterThanOrEqual(alone.probability);
    },
  );
  return fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  [[FAILED, PASSED], { spf: "fail", dkim: "none", dmarc: "fail" }],
  [["mx.example.org; spf=none", "forged.example; dmarc=pass"], { spf: "none" }],
  [["mx.example.org; dmarc=pass", "mx.example.org; dkim=fail; dkim=pass"], { dmarc: "pass", dkim: "pass" }],
  [['mx.example.org; spf=fail (; spf=pass) smtp.mailfrom="a; dmarc=pass"@b.example'], { spf: "fail" }],
  [
    ["spf=Pass (sender IP is 192.0.2.1) smtp.mailfrom=a.example; dkim=none;dmarc=fail action=none"],
    { spf: "pass", dkim: "none", dmarc: "fail" },
  ],
  [[], {}],
])("reads the receiving server's results in %j", (headers, results) => {
  expect(readAuthentication(headers)).toEqual(results);
});
