import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readBundle } from "../../host/bundle-files";
import type { Card } from "../../core/engine/card";
import { readData, readPopular } from "../data/read-data";
import { settingsOf } from "../run/settings";
import { train, type TrainOptions } from "../run/train";

/** Trains, unless `out` already holds this very run, so that a series of runs resumes where it stopped. */
export async function trainOnce(options: TrainOptions): Promise<Card> {
  const { name, recipe, seed, data, popular, out, reporter } = options;
  if (existsSync(join(out, "card.json"))) {
    const { card } = await readBundle(out);
    const files = readData(data).files.concat(popular ? readPopular(popular).file : []);
    const wanted = [name, seed, settingsOf(recipe), files];
    if (isDeepStrictEqual([card.recipe, card.seed, card.settings, card.data], wanted)) {
      reporter.note(`${out} is already trained with these settings. Delete it to train it again.`);
      return card;
    }
  }
  reporter.note(`Training ${out}.`);
  return train(options);
}

/** Records a card where the Models page finds it. */
export function writeReport(path: string, card: Card): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(card, null, 2)}\n`);
}
