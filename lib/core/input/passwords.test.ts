import fc from "fast-check";
import { expect, test } from "vitest";
import { maskPasswords, placeAfterMasking } from "./passwords";

test.each([
  ["https://ann:s3@cret@a.example/", "https://ann:***@a.example/"],
  ["ann:secret@a.example, and more", "ann:***@a.example, and more"],
  ["/out?to=ftp://ann@mail.example:a%2Fb@a.example/&x=1", "/out?to=ftp://ann@mail.example:***@a.example/&x=1"],
  ["/out?to=https%3A%2F%2Fann%3Asecret%40a.example%2F", "/out?to=https%3A%2F%2Fann%3A***%40a.example%2F"],
  ['{"to":"https:\\/\\/ann:secret@a.example"}', '{"to":"https:\\/\\/ann:***@a.example"}'],
  [`/out?to=${btoa("https://ann:secret@a.example/x")}&x=1`, "/out?to=***&x=1"],
])("masks %s", (text, masked) => {
  expect(maskPasswords(text)).toBe(masked);
});

test.each([
  "https://a.example:8443/@ann",
  "https://a.example:8443?to=ann@b.example",
  "/out?to=https://a.example:8443&email=ann@b.example",
  "/search?q=from:ann@b.example",
  "mailto:ann@b.example",
  `/out?to=${btoa("https://a.example/")}`,
])("leaves %s", (text) => {
  expect(maskPasswords(text)).toBe(text);
});

test("masks a password at any depth of encoding, and keeps the place of what follows", () => {
  const password = fc.stringMatching(/^[\w!$*+,;.~-]{0,300}$/).map((rest) => `zq9${rest}`);
  fc.assert(
    fc.property(password, fc.nat(3), (secret, depth) => {
      let url = `https://ann:${secret}@a.example/`;
      for (let level = 0; level < depth; level++) url = `https://b.example/?to=${encodeURIComponent(url)}`;
      const text = `${url}&last=1`;
      expect(maskPasswords(text)).not.toContain("zq9");
      expect(maskPasswords(text).slice(placeAfterMasking(text)(url.length))).toBe("&last=1");
    }),
    { seed: 3 },
  );
});
