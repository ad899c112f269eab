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
import { doubtLessons, movedDoubt, screenFor } from "./keep-shortcuts";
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
  const learner = new Learner(network, tokenizer, regression, { networkShare: old.networkShare });
  const checkpointPath = `${resolve(out)}.checkpoint`;
  mkdirSync(dirname(checkpointPath), { recursive: true });
  const id = sha256(JSON.stringify([old.version, recipe, seed, files]));
  const run = { id, recipe, seed, dataset, tokenizer, learner, checkpointPath, reporter };
  const history = await fit({ ...run, calibration: old.calibration });

  if (regression && old.doubt) doubtLessons(regression, old.doubt, plan.lessons, plan.reminders);
  const screen = model.screen && screenFor(model.screen, plan.lessons, plan.reminders);
  const stored = {
    ...modelFiles(network, tokenizer, old.reads === "link" ? dataset.established : undefined, regression),
    "rehearsal.bin": model.files["rehearsal.bin"],
    ...(model.history && { "history.bin": model.history.bytes }),
    ...(screen && { "screen.bin": screen.regression.toBytes() }),
  };
  learner.roundAsStored();
  const scoresOf = async (casesBy: (table: SiteTable) => Case[], doubt = old.doubt): Promise<Scores> => ({
    before: await scoreCases(casesBy(model.established), model.score, model.screen),
    after: await scoreCases(casesBy(dataset.established), learner.scorer(doubt), screen),
  });
  const scoredHonest = await scoresOf(plan.honest);
  const scoredSynthetic = await scoresOf(() => plan.synthetic);
  const maliciousLessons = plan.lessons.filter(({ label }) => label).length;
  const calibration = holdFalseAlarms(old.calibration, scoredSynthetic, maliciousLessons, scoredHonest);
  // Moving the range up clears more texts and flags fewer unasked, so it adds no false alarm.
  const doubt = movedDoubt(old, calibration);
  const scoredRows = await scoresOf(plan.heldOut, doubt);
  const [onRows, onHonest, onSynthetic] = [scoredRows, scoredHonest, scoredSynthetic].map(({ before, after }) => ({
    before: measureCases(before, old.calibration),
    after: measureCases(after, calibration),
  }));

  const { formatVersion, name, reads, labels, kinds, parameters, historyBefore, networkShare } = old;
  const card = writeBundle(resolve(out), stored, {
    formatVersion,
    name,
    trainedAt: new Date().toISOString(),
    newestThreat: old.reads === "link" ? newestThreatIn(rows, old.newestThreat) : undefined,
    historyBefore,
    recipe: old.recipe,
    settings: { ...settingsOf(recipe), maxLength: tokenizer.config.maxLength },
    parameters,
    notes: [`Fine-tuned from ${old.version}. The figures are on held-out rows of the new data alone.`],
    reads,
    labels,
    kinds,
    seed,
    calibration,
    doubt,
    networkShare,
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
