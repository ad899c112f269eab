import { expect, it } from "vitest";
import { roundAxis } from "./round-axis";

it.each([
  [[0.0312, 0.1871], 0.0001, [0, 0.05, 0.1, 0.15, 0.2]],
  [[0.98, 0.9931, 1], 0.0001, [0.98, 0.985, 0.99, 0.995, 1]],
  [[1, 2, 3], 1, [1, 2, 3]],
  [[1, 17], 1, [0, 5, 10, 15, 20]],
  [[1], 1, [1, 2]],
])("rounds the ticks around %j", (values, leastStep, ticks) => {
  expect(roundAxis(values, leastStep).ticks).toEqual(ticks);
});
