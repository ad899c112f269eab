import fc from "fast-check";
import { expect, test } from "vitest";
import { featuresOf } from "../features/message/words";
import { heaviestPassage, MAX_PASSAGE_TOKENS, weightOfToken } from "./passage";

test("the heaviest passage is the one that trying every run finds", () => {
  const tokens = fc.array(fc.nat(400).map(String), { maxLength: 300, size: "max" });
  const table = fc.int8Array({ minLength: 256, maxLength: 256, min: -9, max: 12 });
  const property = fc.property(tokens, table, (words, weights) => {
    const features = featuresOf(words, weights.length);
    let heaviest = 0;
    for (let start = 0; start < words.length; start++) {
      for (let sum = 0, at = start; at < Math.min(words.length, start + MAX_PASSAGE_TOKENS); at++) {
        heaviest = Math.max(heaviest, (sum += weightOfToken(features, at, weights)));
      }
    }
    expect(heaviestPassage(features, weights).weight).toBe(heaviest);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
