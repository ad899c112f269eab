import fc from "fast-check";
import { expect, test } from "vitest";
import { revealHidden } from "./reveal-hidden";

test.each([
  ["\u202e", "U+202E"],
  ["\u2066", "U+2066"],
  ["\u200b", "U+200B"],
  ["\u00ad", "U+00AD"],
  ["\u00a0", "U+00A0"],
  ["\u3164", "U+3164"],
  ["\0", "U+0000"],
  ["\r", "U+000D"],
  ["\ud800", "U+D800"],
  ["\u{e0041}", "U+E0041"],
])("spells out %j", (character, name) => {
  expect(revealHidden(`a${character}b`)).toEqual([
    { text: "a", hidden: false },
    { text: name, hidden: true },
    { text: "b", hidden: false },
  ]);
});

test("leaves visible text of any script alone", () => {
  const text = "bücher 例え مثال 🙂 U+202E";
  expect(revealHidden(text)).toEqual([{ text, hidden: false }]);
});

test("loses no character", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (original) => {
      const pieces = revealHidden(original).map(({ text, hidden }) =>
        hidden ? String.fromCodePoint(parseInt(text.slice(2), 16)) : text,
      );
      expect(pieces.join("")).toBe(original);
    }),
    { seed: 1 },
  );
});
