import { mkdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { sha256 } from "../../host/bundle-files";
import type { Card } from "../../core/engine/card";
import type { Model } from "../../core/engine/model";
import type { SiteTable } from "../../core/sites/site-table";
import { assertReplaceable, modelFiles, writeBundle } from "../bundle/write-bundle";
import { readData } from "../data/read-data";
import { curvesOf } from "../measure/curves";
import { calibrated, measureCases, scoreCases } from "../measure/held-out";
import { Learner } from "../network/learner";
import { tf } from "../network/tensorflow";
import type { Recipe } from "../recipe";
import { fit } from "../run/loop";
import { leftOutNoter, type Reporter } from "../run/reporter";
import { settingsOf } from "../run/settings";
import { newestThreatIn } from "../tasks/link/task";
import type { Case } from "../tasks/task";
import { type Comparison, whyUnproven, whyWorse } from "./comparison";
import { holdFalseAlarms, type Scores } from "./hold-false-alarms";
import { planTuning } from "./plan";

export interface TuningOptions {
  model: Model;
  /** Where the model was read from. */
  directory: string;
  /** Gives the loop its settings. The network and the tokenizer are the model's. */
  recipe: Recipe;
  data: string[];
  /** Files of real honest rows, which are never learned. They hold the new model's false alarms to the old one's. */
  honest?: string[];
  out: string;
  seed: number;
  reporter: Reporter;
}

export interface Tuned {
  card: Card;
  comparison: Comparison;
  /** Why the new model is worse than the old, where it is. */
  worse?: string;
  /** Why there is too little evidence to replace the old one, where there is. */
  unproven?: string;
}

/** Trains a bundle further on new rows, writes the result as another bundle, and compares the two. */
export async function fineTune({
  model,
  recipe,
  data,
  honest = [],
  out,
  directory,
  seed,
  reporter,
}: TuningOptions): Promise<Tuned> {
  const { card: old, tokenizer } = model;
  assertReplaceable(out);
  const { rows, files } = readData(data);
  const onLeftOut = leftOutNoter(reporter);
  const plan = await planTuning(model, rows, { epochs: recipe.epochs, seed, honest: readData(honest).rows, onLeftOut });
  const { dataset } = plan;
  reporter.note(plan.summary);

  const network = await tf.loadLayersModel(tf.io.fileSystem(join(directory, "model.json")));
  const regression = model.regression?.inFloats();
  const learner = new Learner(network, tokenizer, regression);
  const checkpointPath = `${resolve(out)}.checkpoint`;
  mkdirSync(dirname(checkpointPath), { recursive: true });
  const id = sha256(JSON.stringify([old.version, recipe, seed, files]));
  const run = { id, recipe, seed, dataset, tokenizer, learner, checkpointPath, reporter };
  const history = await fit({ ...run, calibration: old.calibration });

  // The screen and the range of doubt stay behind: they would keep the network from the texts that it has just learned.
  const stored = {
    ...modelFiles(network, tokenizer, old.reads === "link" ? dataset.established : undefined, regression),
    "rehearsal.bin": model.files["rehearsal.bin"],
  };
  learner.roundAsStored();
  const scoresOf = async (casesBy: (table: SiteTable) => Case[]): Promise<Scores> => ({
    before: await scoreCases(casesBy(model.established), model.score),
    after: await scoreCases(casesBy(dataset.established), learner.scorer()),
  });
  const scoredRows = await scoresOf(plan.heldOut);
  const scoredHonest = await scoresOf(plan.honest);
  const scoredSynthetic = await scoresOf(() => plan.synthetic);
  const calibration = holdFalseAlarms(old.calibration, scoredSynthetic, plan.maliciousLessons, scoredHonest);
  const [onRows, onHonest, onSynthetic] = [scoredRows, scoredHonest, scoredSynthetic].map(({ before, after }) => ({
    before: measureCases(before, old.calibration),
    after: measureCases(after, calibration),
  }));

  const { formatVersion, name, reads, labels, kinds, parameters } = old;
  const card = writeBundle(resolve(out), stored, {
    formatVersion,
    name,
    trainedAt: new Date().toISOString(),
    newestThreat: old.reads === "link" ? newestThreatIn(rows, old.newestThreat) : undefined,
    recipe: old.recipe,
    settings: { ...settingsOf(recipe), maxLength: tokenizer.config.maxLength },
    parameters,
    notes: [`Fine-tuned from ${old.version}. The figures are on held-out rows of the new data alone.`],
    reads,
    labels,
    kinds,
    seed,
    calibration,
    metrics: { validation: onRows.after, test: onRows.after },
    curves: curvesOf(calibrated(scoredRows.after, calibration), calibration.maliciousShare),
    bestEpoch: history.length,
    history,
    data: [...old.data, ...files],
  });
  rmSync(checkpointPath);
  network.dispose();
  const comparison = { heldOut: onRows, synthetic: onSynthetic, honest: onHonest };
  return {
    card,
    comparison,
    worse: whyWorse(comparison, calibration.maliciousShare),
    unproven: whyUnproven(comparison),
  };
}
