import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTarget } from "../../input/read-target";
import { linkTexts } from "./texts";

const textsOf = (url) => linkTexts({ address: readTarget({ url }) });

describe("linkTexts", () => {
  it("marks where a tenant's name ends, for a bundle that learned so", () => {
    const tenant = { address: readTarget({ url: "https://www.a.someone.weebly.com:81/b" }), landlord: "weebly.com" };
    expect(linkTexts(tenant, { markedTenants: true })).toEqual([
      "a.someone|weebly.com:81",
      "a.someone|weebly.com:81/b",
    ]);
    expect(linkTexts(tenant)[0]).toBe("a.someone.weebly.com:81");
  });

  // Shipped weights depend on these spellings.
  it.each([
    ["HTTPS://WWW.Example.COM./", ["example.com"]],
    ["http://example.com:8080/A/b/?X=1#Top", ["example.com:8080", "example.com:8080/a/b"]],
    ["example.com/a%20b&amp;c", ["example.com", "example.com/a b&c"]],
    ["example.com/a?utm_source=news&id=7&fbclid=Iw1", ["example.com", "example.com/a"]],
    ["example.com/?gclid=abc", ["example.com"]],
    [
      "example.com/d/9f86d081884c7d659a2f/internationalisation",
      ["example.com", "example.com/d/*/internationalisation"],
    ],
    ["example.com/to/someone@example.org", ["example.com", "example.com/to/@"]],
    ["example.com/%E6%97%A5%E6%9C%AC/100%", ["example.com", "example.com/é/100%"]],
  ])("reads %s", (url, texts) => {
    expect(textsOf(url)).toEqual(texts);
  });

  it("always keeps the host alone as a text, whatever follows it", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), (rest) => {
        expect(linkTexts({ address: { host: "example.com", port: "", resource: `/${rest}` } })[0]).toBe("example.com");
      }),
      { seed: 1 },
    );
  });
});
