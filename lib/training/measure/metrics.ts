import { percentText } from "../../percent";
import type { Metrics } from "../../core/engine/card";

export interface Scored {
  label: 0 | 1;
  probability: number;
}

function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

const ratio = (part: number, whole: number): number => (whole ? part / whole : 0);

/** Measures scores at the threshold of 0.5, and over all thresholds. */
export function measure(rows: Scored[]): Metrics {
  const sortedScores = (label: number): Float64Array =>
    Float64Array.from(rows.filter((row) => row.label === label).map((row) => row.probability)).sort();
  const [benign, malicious] = [sortedScores(0), sortedScores(1)];
  const [passed, missed] = [countBelow(benign, 0.5, false), countBelow(malicious, 0.5, false)];
  const [falseAlarms, caught] = [benign.length - passed, malicious.length - missed];
  const caughtAt = (falseAlarmRate: number): number => {
    const cut = benign[Math.floor(benign.length * (1 - falseAlarmRate))];
    return ratio(malicious.length - countBelow(malicious, cut, true), malicious.length);
  };
  // A tie counts as half a win.
  const wins = malicious.reduce((sum, p) => sum + (countBelow(benign, p, false) + countBelow(benign, p, true)) / 2, 0);
  return {
    accuracy: ratio(caught + passed, rows.length),
    precision: ratio(caught, caught + falseAlarms),
    recall: ratio(caught, malicious.length),
    f1: ratio(2 * caught, 2 * caught + falseAlarms + missed),
    rocAuc: ratio(wins, benign.length * malicious.length),
    falseAlarmRate: ratio(falseAlarms, benign.length),
    caughtAt1Percent: caughtAt(0.01),
    caughtAt01Percent: caughtAt(0.001),
    confusion: { caught, missed, falseAlarms, passed },
  };
}

export const percent = (fraction: number, digits = 1): string => `${percentText(fraction, digits)}%`;

export function describeMetrics(metrics: Metrics): string {
  return [
    `accuracy ${percent(metrics.accuracy)}`,
    `precision ${percent(metrics.precision)}`,
    `recall ${percent(metrics.recall)}`,
    `F1 ${percent(metrics.f1)}`,
    `ROC-AUC ${metrics.rocAuc.toFixed(4)}`,
    `false alarms ${percent(metrics.falseAlarmRate, 2)}`,
    `caught at 1% / 0.1% false alarms ${percent(metrics.caughtAt1Percent)} / ${percent(metrics.caughtAt01Percent)}`,
  ].join(", ");
}
