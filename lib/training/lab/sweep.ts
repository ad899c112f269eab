import { join } from "node:path";
import type { Card } from "../../core/engine/card";
import { type Settings, withSettings } from "../run/settings";
import type { TrainOptions } from "../run/train";
import { trainOnce } from "./train-once";

/** The values to try for each setting. */
export type Grid = Record<string, number[]>;

export interface Trial {
  name: string;
  settings: Settings;
  card: Card;
}

function combinations(grid: Grid): Settings[] {
  return Object.entries(grid).reduce<Settings[]>(
    (partial, [name, values]) =>
      partial.flatMap((settings) => [...new Set(values)].map((value) => ({ ...settings, [name]: value }))),
    [{}],
  );
}

/** Trains every combination into a folder of its own under `out`, and ranks them by validation ROC-AUC. */
export async function sweep(grid: Grid, options: TrainOptions): Promise<Trial[]> {
  // A bad value is refused now, and not hours into the sweep.
  const planned = combinations(grid).map((settings) => ({ settings, recipe: withSettings(options.recipe, settings) }));
  const trials: Trial[] = [];
  for (const { settings, recipe } of planned) {
    const name = Object.entries(settings).flat().join("-");
    trials.push({ name, settings, card: await trainOnce({ ...options, recipe, out: join(options.out, name) }) });
  }
  return trials.sort((a, b) => b.card.metrics.validation.rocAuc - a.card.metrics.validation.rocAuc);
}
