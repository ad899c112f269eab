import fc from "fast-check";
import { expect, test } from "vitest";
import { quote, QUOTED, quoteReason, quoteUrl } from "./quote";

const PIECES = ["https:", "HTTP:", "wss:", "javascript:", "//", "evil", ".", "。", "com", "html", " ", "\n", "\x1b"];
const MORE = [
  "<",
  ">",
  "`",
  "![",
  "]",
  "(",
  ":",
  "\u200b",
  "\u202e",
  "\ufe0f",
  "\u{e0041}",
  "\u{e0100}",
  "😀",
  "\ud83d",
];
const hostile = fc.string({
  unit: fc.constantFrom(...PIECES, ...MORE, "https://", "evil.com"),
  maxLength: 200,
  size: "max",
});

test.each([
  ["words", quote, QUOTED.name],
  ["a URL", quoteUrl, QUOTED.url],
  ["a reason", (text) => quoteReason({ message: `It is ${text}.`, about: text }), QUOTED.sentence],
])("quoted, %s is one short line with no live link, markup or hidden character", (_, quoted, length) => {
  const property = fc.property(hostile, (text) => {
    const result = quoted(text);
    expect(result).not.toMatch(/[\p{Cc}\p{Cs}\p{DI}<>`]|\][(:](?!\])|https?:|wss:\/\/|\bjavascript:\S|evil[.。]com/iu);
    expect([...result.replace(/[[\] ]/g, "")].length).toBeLessThanOrEqual(length);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a sentence stays one, and a long name gives way to it", () => {
  const about = `${"x".repeat(500)}.pdf.exe`;
  expect(quoteReason({ about, message: `The attachment ${about} is a program. It is from a.example.` })).toMatch(
    /^The attachment …x{51}\[\.\]pdf\[\.\]exe is a program\. It is from a\[\.\]example\.$/,
  );
});
