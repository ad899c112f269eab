import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTarget } from "../../input/read-target";
import { destinationsIn } from "./destinations";
import { linkTexts } from "./texts";

const textsOf = (url) => linkTexts(readTarget({ url }));

describe("linkTexts", () => {
  // Shipped weights depend on these spellings.
  it.each([
    ["HTTPS://WWW.Example.COM./", ["example.com"]],
    ["http://example.com:8080/A/b/?X=1#Top", ["example.com:8080", "example.com:8080/a/b?x=1#top"]],
    ["example.com?q=a%20b&amp;page=2", ["example.com", "example.com/?q=a b&page=2"]],
    ["example.com/a?utm_source=news&id=7&fbclid=Iw1", ["example.com", "example.com/a?id=7"]],
    ["example.com/?gclid=abc", ["example.com"]],
    [
      "example.com/d/9f86d081884c7d659a2f/internationalisation",
      ["example.com", "example.com/d/*/internationalisation"],
    ],
    ["example.com/#someone@example.org", ["example.com", "example.com/#@"]],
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

describe("destinationsIn", () => {
  it.each([
    ["/out?to=https://a.example/x", ["a.example"]],
    ["/out?to=https%253A%252F%252Fa.example%252F&lang=en", ["a.example"]],
    ["/out?to=//a.example", ["a.example"]],
    ["/out#https:\\\\good.example@a.example/", ["a.example"]],
    ["/web/2020/http://a.example/?next=http://b.example", ["a.example", "b.example"]],
    ["/authorize?redirect_uri=http://127.0.0.1:8400/cb&other=http://localhost/", []],
    ["/a//b.example/c?x=1", []],
  ])("finds the links in %s", (resource, hosts) => {
    expect(destinationsIn(resource).map(({ host }) => host)).toEqual(hosts);
  });
});
