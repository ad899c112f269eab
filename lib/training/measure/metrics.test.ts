import { describe, expect, it } from "vitest";
import { sigmoid } from "../../core/engine/card";
import { seededRandom } from "../random";
import { bestEpoch, plateau } from "../run/schedule";
import { fitCalibration } from "./fit-calibration";
import { measure } from "./metrics";

it("measures a small case as it works out by hand", () => {
  const rows = [
    ...[0.1, 0.4, 0.4, 0.7].map((probability) => ({ label: 0, probability })),
    ...[0.4, 0.5, 0.9].map((probability) => ({ label: 1, probability })),
  ];
  expect(measure(rows)).toEqual({
    accuracy: 5 / 7,
    precision: 2 / 3,
    recall: 2 / 3,
    f1: 2 / 3,
    rocAuc: 9 / 12,
    falseAlarmRate: 1 / 4,
    caughtAt1Percent: 1 / 3,
    caughtAt01Percent: 1 / 3,
    confusion: { caught: 2, missed: 1, falseAlarms: 1, passed: 3 },
  });
});

it("calibrates an overconfident network, for the stated share of malicious input", () => {
  const random = seededRandom(1);
  const cases = Array.from({ length: 20_000 }, () => {
    const trueLogOdds = 8 * random() - 4;
    return { logit: 2 * trueLogOdds, label: Number(random() < sigmoid(trueLogOdds)) };
  });
  const { scale, bias } = fitCalibration(cases, { maliciousShare: 0.1 });
  expect(scale).toBeCloseTo(0.5, 1);
  expect(Math.abs(bias - Math.log(1 / 9))).toBeLessThan(0.1);
});

describe("the schedule", () => {
  const after = (...losses) =>
    plateau(
      losses.map((validationLoss) => ({ validationLoss })),
      { reduce: 2, stop: 5 },
    );

  it("halves the rate on a plateau, and stops on a long one", () => {
    expect(after(3, 2, 2.1)).toEqual({ factor: 1, stop: false });
    expect(after(3, 2, 2.1, 2.2, 1)).toEqual({ factor: 0.5, stop: false });
    expect(after(2, 3, 3, 3, 3, 3)).toEqual({ factor: 0.25, stop: true });
  });

  it("keeps the epoch with the best validation ROC-AUC", () => {
    expect(bestEpoch([0.8, 0.95, 0.9].map((rocAuc, index) => ({ epoch: index + 1, validation: { rocAuc } })))).toBe(2);
  });
});
