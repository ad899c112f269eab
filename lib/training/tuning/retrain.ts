import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { loadModel } from "../../host/load-model";
import { assertReplaceable, copyBundle } from "../bundle/write-bundle";
import { loadRecipe } from "../recipe";
import { type Settings, withSettings } from "../run/settings";
import { fineTune, type Tuned, type TuningOptions } from "./fine-tune";
import { gently } from "./plan";

export interface RetrainOptions extends Pick<TuningOptions, "data" | "honest" | "seed" | "reporter"> {
  from: string;
  /** Where the new bundle goes. It must hold nothing yet. */
  out?: string;
  /** Also puts the new bundle in the old one's place, if real honest rows show that it is no worse. */
  replace?: boolean;
  settings: Settings;
}

export interface Retrained extends Tuned {
  out: string;
  /** Where the old bundle was copied to, if it was replaced. */
  backup?: string;
}

const isTaken = (folder: string): boolean => existsSync(folder) && readdirSync(folder).length > 0;

function freeFolder(stem: string): string {
  for (let count = 1; ; count++) if (!isTaken(`${stem}-${count}`)) return `${stem}-${count}`;
}

/** Fine-tunes into a new folder. No bundle is overwritten unless `replace` asks for it, and then a copy is kept. */
export async function retrain({ from, replace, settings, ...options }: RetrainOptions): Promise<Retrained> {
  const out = options.out ?? freeFolder(join("runs", `${basename(resolve(from))}-tuned`));
  if (isTaken(out)) {
    throw new Error(`${out} is not empty. Choose another --out; --replace puts the new model in the old one's place.`);
  }
  const model = await loadModel(from);
  try {
    if (replace) assertReplaceable(from);
    const recipe = withSettings(gently(await loadRecipe(model.card.recipe)), settings);
    const tuned = await fineTune({ ...options, model, directory: from, recipe, out });
    if (!replace || tuned.worse || tuned.unproven) return { ...tuned, out };
    const backup = freeFolder(`${resolve(out)}-previous`);
    await copyBundle(from, backup);
    await copyBundle(out, resolve(from));
    return { ...tuned, out, backup };
  } finally {
    await model.close();
  }
}
