import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTarget } from "../../input/read-target";
import { linkTexts } from "./texts";

const textsOf = (url) => linkTexts(readTarget({ url }));

describe("linkTexts", () => {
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
        expect(linkTexts({ host: "example.com", port: "", resource: `/${rest}` })[0]).toBe("example.com");
      }),
      { seed: 1 },
    );
  });
});
