import { expect, test } from "vitest";
import { holdFalseAlarms } from "./hold-false-alarms";

const old = { maliciousShare: 0.1, scale: 1, bias: -2, established: 0 };
const cases = (rise, label = 0) => [-3, -1, 0, 1, 2].map((logit) => ({ label, logit: logit + rise }));
const lowering = (after, lessons) => old.bias - holdFalseAlarms(old, { before: cases(0), after }, lessons).bias;

test("takes back a rise of the benign texts, and never raises the scores", () => {
  expect(lowering(cases(1), 0)).toBeCloseTo(1, 1);
  expect(lowering(cases(-1), 0)).toBe(0);
  expect(lowering([...cases(0), ...cases(5, 1)], 0)).toBe(0);
});

test("allows for the rise that synthetic texts miss, which is slight after a campaign and large after a year's feed", () => {
  expect(lowering(cases(0), 300)).toBeLessThan(0.05);
  expect(lowering(cases(0), 27_000)).toBeGreaterThan(0.7);
  expect(lowering(cases(0), 1_000_000)).toBeLessThan(2);
});

test("takes back a rise that only real honest rows show", () => {
  const still = { before: cases(0), after: cases(0) };
  expect(old.bias - holdFalseAlarms(old, still, 0, { before: cases(0), after: cases(1) }).bias).toBeCloseTo(1, 1);
});
