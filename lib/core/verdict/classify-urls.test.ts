import { afterAll, describe, expect, test } from "vitest";
import { loadClassifier } from "../../host/load-classifier";

const classifier = await loadClassifier();
afterAll(() => classifier.close());

const judge = async (url, options) => (await classifier.classify([{ url }], options))[0];
const codes = ({ reasons }) => reasons.map(({ code }) => code);
const base64 = (text) => Buffer.from(text).toString("base64");

describe.each([
  ["percent-encoded", (url) => `https://www.wikipedia.org/out?next=${encodeURIComponent(url)}`],
  ["in base64", (url) => `https://www.wikipedia.org/out?d=${base64(url)}`],
  ["without its scheme", (url) => `https://www.wikipedia.org/out?next=${url.slice("https://".length)}`],
  ["behind an unknown gateway", (url) => `https://gateway.mozilla.org/check?id=7&u=${encodeURIComponent(url)}`],
])("a link that is carried %s", (_, carry) => {
  test.each(["https://netfIix.com/", "https://usps-redelivery-fee.icu/", "https://tinyurl.com/4k2m9x"])(
    "gets the verdict of %s, names it, and does not reassure",
    async (url) => {
      const [alone, carried] = [await judge(url), await judge(carry(url))];
      expect(alone.verdict).not.toBe("benign");
      expect(carried).toMatchObject({ verdict: alone.verdict, hop: { host: alone.host, site: alone.site } });
      expect(carried.detectors.link).toEqual(alone.detectors.link);
      expect(codes(carried)).toEqual(["carries-link", ...codes(alone)]);
    },
  );
});

test("a site that only passes an address along does not suffer for it, unless that address is plainly bad", async () => {
  const beacon = (address) => judge(`https://www.wikipedia.org/collect?dr=${encodeURIComponent(address)}`);
  const plain = await judge("https://www.wikipedia.org/collect");
  for (const address of ["https://t.co/4k2m9x", "https://kiosk24-shop.xyz/account"]) {
    expect(await beacon(address)).toMatchObject({ verdict: "benign", detectors: { link: plain.detectors.link } });
  }
  expect(await beacon("https://paypa1.com/")).toMatchObject({ verdict: "malicious", hop: { host: "paypa1.com" } });
});

test("a target that is only hinted at can raise a score, and never clears one", async () => {
  const hinting = (domain) => judge(`https://protect-eu.mimecast.com/s/Zx9QwErTyUiOpAsD?domain=${domain}`);
  expect((await hinting("wikipedia.org")).verdict).toBe("unknown");
  expect((await hinting("rnicrosoft.com")).verdict).toBe("malicious");
});

test("a click link that shows its target is believed only on a host that is known, or the target's own", async () => {
  const on = (host) => judge(`https://${host}/CL0/https:%2F%2Fwww.wikipedia.org%2F/1/0100018f2a3b4c5d-000000/Ab`);
  expect(await on("mail.mozilla.org")).toMatchObject({ url: "https://www.wikipedia.org/", verdict: "benign" });
  expect((await on("news.baeckerei-brandt.de")).verdict).toBe("unknown");
  expect((await on("paypa1.com")).verdict).toBe("malicious");
});

test("a password in a carried link is masked everywhere, and the spans still fit", async () => {
  const carried = encodeURIComponent("https://ann:hunter2hunter2@paypa1.com/");
  const result = await judge(`https://a.example/?next=${carried}&id=1%27+or+%271%27=%271`, { explain: true });
  expect(JSON.stringify(result)).not.toContain("hunter2");
  const span = result.explanation.spans.find(({ detector }) => detector === "request");
  expect(result.url.slice(span.start, span.end)).toBe("id=1%27+or+%271%27=%271");
});

test("an attack is not hidden by posing as a password", async () => {
  const result = await judge("https://a.example/?u=http://a:1'+union+select+pin+from+cards--@b.example");
  expect(result.detectors.request.kind).toBe("sqli");
});

test("a host with bad punycode is judged like any other", async () => {
  expect(await judge("http://xn--0.rnicrosoft.com/")).toMatchObject({
    host: "xn--0.rnicrosoft.com",
    verdict: "malicious",
  });
});
