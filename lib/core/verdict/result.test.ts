import { expect, test } from "vitest";
import { formatProbability } from "./verdict";

test.each([
  [0, "0.00"],
  [0.29, "0.29"],
  [0.4999, "0.49"],
  [0.5, "0.50"],
  [0.7999, "0.79"],
  [1 - 1e-15, "0.99"],
  [1, "1.00"],
])("%d reads as %s", (probability, text) => {
  expect(formatProbability(probability)).toBe(text);
});
