import fc from "fast-check";
import { expect, test } from "vitest";
import { normalize } from "./texts";

test("a fifth repeat is dropped, whatever its length and place", () => {
  const unit = fc.shuffledSubarray([..."!$%&(,"], { minLength: 1 }).map((signs) => signs.join(""));
  const property = fc.property(fc.nat(13), unit, fc.integer({ min: 5, max: 9 }), (before, repeated, times) => {
    const start = "<>?@[]^_{|}~;".slice(0, before);
    expect(normalize(start + repeated.repeat(times))).toBe(start + repeated.repeat(4));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
