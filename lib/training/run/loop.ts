import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import type { Calibration, EpochRecord } from "../../core/engine/card";
import type { Tokenizer } from "../../core/features/tokenizer";
import { fitCalibration } from "../measure/fit-calibration";
import { meanLoss, measureCases, scoreCases } from "../measure/held-out";
import type { Learner } from "../network/learner";
import type { ParameterState } from "../network/parameter";
import { describeDevice } from "../network/tensorflow";
import { seededRandom, shuffled } from "../random";
import type { Recipe } from "../recipe";
import type { Dataset } from "../tasks/task";
import type { Reporter } from "./reporter";
import { bestEpoch, paces, plateau, rateShape, regressionRate } from "./schedule";

export interface Run {
  id: string;
  recipe: Recipe;
  seed: number;
  dataset: Dataset;
  tokenizer: Tokenizer;
  learner: Learner;
  checkpointPath: string;
  /** For each epoch's figures, where a fresh fit would not be the one served. */
  calibration?: Calibration;
  reporter: Reporter;
}

/** Trains until the last epoch or a plateau, and leaves the best epoch's weights in the learner. */
export async function fit(run: Run): Promise<EpochRecord[]> {
  const { recipe, dataset, tokenizer, learner, reporter } = run;
  reporter.note(describeDevice());
  const resumed = loadCheckpoint(run.checkpointPath, run.id);
  const history = resumed?.history ?? [];
  let step = resumed?.step ?? 0;
  let best = resumed?.best ?? [];
  if (resumed) {
    learner.state = resumed.state;
    reporter.note(`Resuming after epoch ${history.length}.`);
  } else giveHeadStart(run);

  for (let epoch = history.length + 1; epoch <= recipe.epochs; epoch++) {
    const { factor, stop } = plateau(history, recipe.patience);
    if (stop) {
      reporter.note(`Stopping early: no lower validation loss for ${recipe.patience.stop} epochs.`);
      break;
    }
    const started = performance.now();
    const random = seededRandom(run.seed, `epoch ${epoch}`);
    const examples = shuffled(dataset.train(epoch), random);
    const texts = examples.map((example) => example.text);
    let [seen, loss] = [0, 0];

    reporter.startEpoch(epoch, recipe.epochs, examples.length);
    for (const group of shuffled(tokenizer.group(texts, recipe.batchSize), random)) {
      const scale = factor * rateShape(recipe, ++step, epoch - 1 + seen / examples.length);
      const batch = group.map((index) => examples[index]);
      loss += learner.step(batch, { step, batchSize: recipe.batchSize, random, ...paces(recipe, scale) });
      seen += batch.length;
      reporter.progress(seen, loss / seen);
    }

    const validation = await scoreCases(dataset.validation, learner.scorer());
    history.push({
      epoch,
      examples: seen,
      seconds: Math.round((performance.now() - started) / 100) / 10,
      learningRate: factor * rateShape(recipe, Infinity, epoch - 1) * recipe.learningRate,
      trainLoss: loss / seen,
      validationLoss: meanLoss(validation),
      validation: measureCases(validation, run.calibration ?? fitCalibration(validation, recipe)),
    });
    if (bestEpoch(history, recipe.aucTolerance) === epoch) best = learner.state.map(({ values }) => values.slice());
    saveCheckpoint(run.checkpointPath, { run: run.id, step, history, state: learner.state, best });
    reporter.endEpoch(history.at(-1)!);
  }

  learner.state = learner.state.map((state, index) => ({ ...state, values: best[index] }));
  return history;
}

/** Each pass draws its own examples, under a number that no epoch has. */
function giveHeadStart({ recipe, seed, dataset, learner, reporter }: Run): void {
  const passes = recipe.regression?.headStart ?? 0;
  for (let pass = 0; pass < passes; pass++) {
    reporter.note(`The regression learns alone: pass ${pass + 1} of ${passes}.`);
    const examples = shuffled(dataset.train(-pass), seededRandom(seed, `head start ${pass}`));
    for (let seen = 0; seen < examples.length; seen += recipe.batchSize) {
      const rate = regressionRate(recipe, pass + seen / examples.length);
      learner.stepRegression(examples.slice(seen, seen + recipe.batchSize), rate);
    }
  }
}

export interface Checkpoint {
  /** Identifies the run: its recipe, settings and data. */
  run: string;
  step: number;
  history: EpochRecord[];
  state: ParameterState[];
  /** The weights of the best epoch so far. */
  best: Float32Array[];
}

export function saveCheckpoint(path: string, checkpoint: Checkpoint): void {
  writeFileSync(`${path}.partial`, serialize(checkpoint));
  renameSync(`${path}.partial`, path);
}

export function loadCheckpoint(path: string, run: string): Checkpoint | undefined {
  if (!existsSync(path)) return undefined;
  const checkpoint = deserialize(readFileSync(path)) as Checkpoint;
  if (checkpoint.run === run) return checkpoint;
  throw new Error(`${path} holds an unfinished run with other data or settings. Delete it, or choose another --out.`);
}
