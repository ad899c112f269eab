import type { EpochRecord } from "../../core/engine/card";
import type { Pace } from "../network/parameter";
import type { Recipe } from "../recipe";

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

/** Rises over the first steps, then falls in a line to zero as `epochsDone` goes to the recipe's count. */
export function rateShape({ constantRate, epochs }: Recipe, step: number, epochsDone: number): number {
  return constantRate ? 1 : Math.min(1, step / WARM_UP_STEPS) * (1 - epochsDone / epochs);
}

/** The regression's rate falls in one line through its head start and the epochs. */
export function regressionRate({ regression, epochs }: Recipe, passesDone: number): number {
  return regression ? regression.rate * (1 - passesDone / (epochs + (regression.headStart ?? 0))) : 0;
}

/** How the dense weights and the embedding tables move, with the recipe's rates multiplied by `scale`. */
export function paces(recipe: Recipe, scale: number): { dense: Pace; tables: Pace; regressionRate: number } {
  const { learningRate, embeddingRate = learningRate, weightDecay = 0, embeddingDecay = weightDecay } = recipe;
  return {
    dense: { rate: scale * learningRate, decay: weightDecay },
    tables: { rate: scale * embeddingRate, decay: embeddingDecay },
    regressionRate: scale * regressionRate(recipe, recipe.regression?.headStart ?? 0),
  };
}

/** The latest epoch whose validation ROC-AUC is within `tolerance` of the best. */
export function bestEpoch(history: EpochRecord[], tolerance = 0): number {
  const highest = Math.max(...history.map((record) => record.validation.rocAuc));
  return history.findLast((record) => record.validation.rocAuc >= highest - tolerance)!.epoch;
}

/** Says so where a run was given fewer epochs than its published design, and used them all. */
export function epochNotes({ epochs, publishedEpochs = 0 }: Recipe, history: EpochRecord[]): string[] {
  const wasCutShort = history.length >= epochs && history.length < publishedEpochs;
  return wasCutShort ? [`Trained for ${history.length} of the published ${publishedEpochs} epochs, to save time.`] : [];
}
