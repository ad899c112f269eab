import { mkdirSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { sha256 } from "../../host/bundle-files";
import { type Card, FORMAT_VERSION } from "../../core/engine/card";
import { Regression } from "../../core/engine/regression";
import { featureHasher } from "../../core/features/link/regression-features";
import { Tokenizer } from "../../core/features/tokenizer";
import { defang, printable } from "../../scan/inert-text";
import { assertReplaceable, modelFiles, writeBundle } from "../bundle/write-bundle";
import { readData, readHistory, readPopular, readSites } from "../data/read-data";
import { curvesOf } from "../measure/curves";
import { fitCalibration } from "../measure/fit-calibration";
import { calibrated, measureCases, scoreCases } from "../measure/held-out";
import { Learner } from "../network/learner";
import { learnScreen } from "../network/screen-learner";
import { describeLayers } from "../network/walk";
import { pretrainCharacters } from "../published/pretrain";
import { seededRandom } from "../random";
import type { Recipe } from "../recipe";
import type { Example, Row } from "../tasks/task";
import { Rehearsal } from "../tuning/rehearsal";
import { fit } from "./loop";
import { leftOutNoter, type Reporter } from "./reporter";
import { bestEpoch, epochNotes } from "./schedule";
import { settingsOf } from "./settings";

export interface TrainOptions {
  name: string;
  recipe: Recipe;
  data: string[];
  popular?: string;
  sites?: string[];
  /** A list of the domains that were in use before a year. */
  history?: { path: string; before: number };
  out: string;
  seed: number;
  reporter: Reporter;
}

function assertBothLabels(side: string, rows: { label: 0 | 1 }[]): void {
  ["benign", "malicious"].forEach((name, label) => {
    if (rows.some((row) => row.label === label)) return;
    throw new Error(`Too little data: the ${side} split has no ${name} row. Give a few hundred varied rows of each.`);
  });
}

/** From labelled files to a bundle on disk. */
export async function train({ name, recipe, seed, reporter, ...paths }: TrainOptions): Promise<Card> {
  const out = resolve(paths.out);
  assertReplaceable(out);
  const { rows, files } = readData(paths.data);
  const popular = paths.popular ? readPopular(paths.popular) : undefined;
  const { sites, files: siteFiles } = readSites(paths.sites ?? []);
  const old = paths.history && readHistory(paths.history.path, paths.history.before);
  const data = [...files, popular?.file, ...siteFiles, old?.file].filter((file) => file !== undefined);

  const unreadable: Row[] = [];
  const onUnreadable = (row: Row): void => void unreadable.push(row);
  const taskOptions = {
    seed,
    popular: popular?.ranks ?? new Map(),
    sites,
    history: old?.history,
    laterMonths: recipe.laterMonths,
    text: recipe.text,
    onUnreadable,
    onLeftOut: leftOutNoter(reporter),
  };
  const dataset = recipe.task.prepare(rows, seededRandom(seed, "data"), taskOptions);
  if (unreadable.length > 0) {
    const { url, source } = unreadable[0];
    const first = `${printable(defang(url.slice(0, 80)))} in ${printable(source)}`;
    reporter.note(`Left out ${unreadable.length} rows that this detector cannot read. The first is ${first}.`);
  }
  const examples = dataset.train(1);
  const sides = { training: examples, validation: dataset.validation, test: dataset.test };
  for (const [side, members] of Object.entries(sides)) assertBothLabels(side, members);
  reporter.note(
    `${rows.length} rows: ${Object.entries(sides)
      .map(([side, { length }]) => `${length} ${side}`)
      .join(", ")}.`,
  );

  const tokenizer = new Tokenizer({ ...recipe.text, characters: recipe.text.characters ?? learnVocabulary(examples) });
  const random = seededRandom(seed, "weights");
  const nextSeed = (): number => Math.floor(random() * 2 ** 31);
  const network = recipe.network(tokenizer, 1 + recipe.task.kinds.length, nextSeed, recipe.sizes ?? {});
  reporter.note(describeLayers(network));
  const characterMap = recipe.cbowEpochs
    ? pretrainCharacters(network, tokenizer, examples, { epochs: recipe.cbowEpochs, random })
    : undefined;
  const regression =
    recipe.regression && new Regression(new Float32Array(recipe.regression.buckets), featureHasher(recipe.text));
  const learner = new Learner(network, tokenizer, regression, recipe.regression);

  const checkpointPath = `${out}.checkpoint`;
  mkdirSync(dirname(out), { recursive: true });
  // At a constant rate no step depends on the count of epochs, so a run may resume with another.
  const plan = recipe.constantRate ? { ...recipe, epochs: undefined } : recipe;
  const id = sha256(JSON.stringify([name, plan, seed, data, tokenizer.config, network.countParams()]));
  const history = await fit({ id, recipe, seed, dataset, tokenizer, learner, checkpointPath, reporter });

  // Calibrate and measure the weights as they will be served.
  const rehearsal = Rehearsal.learn(examples, tokenizer.config.maxLength, seededRandom(seed, "rehearsal"));
  const screen =
    recipe.screen &&
    learnScreen([...examples, ...dataset.train(2)], recipe.screen.buckets, seededRandom(seed, "screen"));
  const stored = {
    ...modelFiles(network, tokenizer, dataset.established, regression),
    "rehearsal.bin": rehearsal.toBytes(),
    ...(old && { "history.bin": old.history.bytes }),
    ...(screen && { "screen.bin": screen.regression.toBytes() }),
  };
  learner.roundAsStored();
  const calibration = fitCalibration(await scoreCases(dataset.validation, learner.scorer()), recipe);
  const doubt = recipe.doubt?.map((logOdds) => (logOdds - calibration.bias) / calibration.scale) as Card["doubt"];
  const validation = await scoreCases(dataset.validation, learner.scorer(doubt), screen);
  const test = await scoreCases(dataset.test, learner.scorer(doubt), screen);
  const unseen = test.filter((held) => held.unseen);

  const card = writeBundle(out, stored, {
    formatVersion: FORMAT_VERSION,
    name: recipe.title,
    trainedAt: new Date().toISOString(),
    newestThreat: dataset.newestThreat,
    historyBefore: old?.history.before,
    recipe: name,
    settings: settingsOf(recipe),
    parameters: network.countParams(),
    notes: epochNotes(recipe, history),
    reads: recipe.reads,
    labels: ["benign", "malicious"],
    kinds: recipe.task.kinds,
    seed,
    calibration,
    doubt,
    networkShare: recipe.regression?.networkShare,
    metrics: {
      validation: measureCases(validation, calibration),
      test: measureCases(test, calibration),
      unseen: unseen.length ? measureCases(unseen, calibration) : undefined,
    },
    published: recipe.published,
    characterMap,
    curves: curvesOf(calibrated(test, calibration), calibration.maliciousShare),
    bestEpoch: bestEpoch(history, recipe.aucTolerance),
    history,
    data,
  });
  rmSync(checkpointPath);
  network.dispose();
  return card;
}

const MAX_CHARACTERS = 200;
// Rarer characters stay unknown, which also gives the unknown token something to learn from.
const MIN_COUNT = 3;

/** The commonest characters of the training examples. */
export function learnVocabulary(examples: Example[]): string {
  const counts = new Uint32Array(0x10000);
  for (const { text } of examples) {
    for (let index = 0; index < text.length; index++) counts[text.charCodeAt(index)]++;
  }
  const codes = [...counts.keys()].filter((code) => counts[code] >= MIN_COUNT);
  const commonest = codes.sort((a, b) => counts[b] - counts[a]).slice(0, MAX_CHARACTERS);
  return String.fromCharCode(...commonest.sort((a, b) => a - b));
}
