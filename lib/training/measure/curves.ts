import type { Curves } from "../../core/engine/card";
import type { Scored } from "./metrics";

// Close together at both ends, where a logarithmic axis needs them.
const THRESHOLDS = [
  ...[0.0001, 0.0003, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03],
  ...Array.from({ length: 19 }, (_, index) => (index + 1) / 20),
  ...[0.97, 0.98, 0.99, 0.995, 0.998, 0.999, 0.9999],
];
const BINS = 10;

const rounded = (value: number): number => Number(value.toPrecision(4));

/** What the Models page draws. Reliability weighs the classes as if `maliciousShare` of the rows were malicious. */
export function curvesOf(rows: Scored[], maliciousShare: number): Curves {
  const [benign, malicious] = [0, 1].map((label) => rows.filter((row) => row.label === label));
  const from = (threshold: number, members: Scored[]): number =>
    members.filter((row) => row.probability >= threshold).length;

  const weights = [(1 - maliciousShare) / benign.length, maliciousShare / malicious.length];
  const bins = Array.from({ length: BINS }, () => ({ rows: 0, weight: 0, predicted: 0, observed: 0 }));
  for (const { label, probability } of rows) {
    const bin = bins[Math.min(BINS - 1, Math.floor(probability * BINS))];
    bin.rows++;
    bin.weight += weights[label];
    bin.predicted += weights[label] * probability;
    bin.observed += weights[label] * label;
  }

  return {
    thresholds: THRESHOLDS.map((threshold) => ({
      threshold,
      caught: from(threshold, malicious),
      falseAlarms: from(threshold, benign),
    })),
    reliability: bins
      .filter((bin) => bin.rows > 0)
      .map(({ rows, weight, predicted, observed }) => ({
        rows,
        predicted: rounded(predicted / weight),
        observed: rounded(observed / weight),
      })),
  };
}
