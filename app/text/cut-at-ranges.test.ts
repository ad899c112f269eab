import fc from "fast-check";
import { expect, test } from "vitest";
import { cutAtRanges } from "./cut-at-ranges";

test("gives overlapped text to the earlier range", () => {
  const strong = { start: 2, end: 4 };
  const weak = { start: 1, end: 5 };
  expect(cutAtRanges("abcdef", [strong, weak])).toEqual([
    { text: "a", range: undefined },
    { text: "b", range: weak },
    { text: "cd", range: strong },
    { text: "e", range: weak },
    { text: "f", range: undefined },
  ]);
});

test("keeps the text and its characters whole, whatever the ranges", () => {
  const ranges = fc.array(fc.record({ start: fc.nat(20), end: fc.nat(20) }));
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), ranges, (text, ranges) => {
      expect(cutAtRanges(text, ranges).flatMap((segment) => [...segment.text])).toEqual([...text]);
    }),
    { seed: 1 },
  );
});
