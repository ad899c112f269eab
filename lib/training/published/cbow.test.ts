import { expect, it } from "vitest";
import { pick, seededRandom } from "../random";
import { trainCbow } from "./cbow";

it("gives like vectors to tokens that stand in like company", () => {
  const random = seededRandom(1);
  const families = [
    [1, 2, 3],
    [4, 5, 6],
  ];
  const texts = Array.from({ length: 400 }, (_, row) =>
    Int32Array.from({ length: 12 }, () => pick(families[row % 2], random)),
  );
  const vectors = trainCbow(texts, { vocabularySize: 7, width: 8, epochs: 2, random });
  const vector = (token) => vectors.subarray(8 * token, 8 * token + 8);
  const cosine = (a, b) =>
    vector(a).reduce((sum, value, at) => sum + value * vector(b)[at], 0) /
    Math.hypot(...vector(a)) /
    Math.hypot(...vector(b));
  expect(Math.min(cosine(1, 2), cosine(4, 6))).toBeGreaterThan(0.8);
  expect(cosine(1, 4)).toBeLessThan(0.2);
});
