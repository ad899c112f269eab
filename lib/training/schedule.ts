import type { EpochRecord } from "../engine/card";
import type { Recipe } from "./recipe";

const WARM_UP_STEPS = 20;

/** What the validation losses so far call for: how much to cut the rate, and whether to stop. */
export function plateau(history: EpochRecord[], patience: Recipe["patience"]): { factor: number; stop: boolean } {
  let [lowest, stale, factor] = [Infinity, 0, 1];
  for (const { validationLoss } of history) {
    stale = validationLoss < lowest ? 0 : stale + 1;
    lowest = Math.min(lowest, validationLoss);
    if (stale > 0 && stale % patience.reduce === 0) factor /= 2;
  }
  return { factor, stop: stale >= patience.stop };
}

/** Rises over the first steps, then falls in a line to zero as `progress` through the run goes to 1. */
export function rateShape(step: number, progress: number): number {
  return Math.min(1, step / WARM_UP_STEPS) * (1 - progress);
}

/** The latest epoch whose validation ROC-AUC is within `tolerance` of the best. */
export function bestEpoch(history: EpochRecord[], tolerance = 0): number {
  const highest = Math.max(...history.map((record) => record.validation.rocAuc));
  return history.findLast((record) => record.validation.rocAuc >= highest - tolerance)!.epoch;
}
