import { withBundleFile } from "../../host/bundle-files";
import type { Model } from "../../core/engine/model";
import type { SiteTable } from "../../core/sites/site-table";
import { seededRandom } from "../random";
import type { Recipe } from "../recipe";
import { telling } from "../tasks/link/labelled-links";
import { linkReader } from "../tasks/link/link-reader";
import { type Case, type Dataset, type Example, type Row, sideOf, type TaskOptions } from "../tasks/task";
import { lessonsFrom, remindersFrom, syntheticCases } from "./lessons";
import { Rehearsal } from "./rehearsal";
import { type TuningRow, tuningRows } from "./tuning-rows";
import { withdrawTrust } from "./withdraw-trust";

const MIN_ROWS = { training: 15, heldOut: 5 };
/** Reminders of each label in an epoch: as many as there are lessons of the other label, and at least this many. */
const MIN_REMINDERS = 1500;
const MAX_REPEATS = 8;
const SYNTHETIC_CHECKS = [12_000, 1000];

export interface Plan {
  dataset: Dataset & { established: SiteTable };
  /** The held-out rows, with the reputation that a table gives them. */
  heldOut(table: SiteTable): Case[];
  /** Real honest rows from elsewhere, likewise. Nothing is learned from them. */
  honest(table: SiteTable): Case[];
  /** Texts that show whether the model has kept what it knew. */
  synthetic: Case[];
  /** What the new rows teach, each once. */
  lessons: Example[];
  /** What the model is to go on answering as it did. */
  reminders: Example[];
  summary: string;
}

export interface PlanOptions extends Pick<TaskOptions, "seed" | "onLeftOut"> {
  epochs: number;
  honest: Row[];
}

/** A recipe's settings, made gentle. The last epoch is kept, so the held-out rows choose nothing. */
export function gently(recipe: Recipe): Recipe {
  const { learningRate, embeddingRate = learningRate } = recipe;
  return {
    ...recipe,
    // The bundle's network is already built.
    sizes: undefined,
    epochs: 2,
    batchSize: 64,
    learningRate: learningRate / 10,
    embeddingRate: embeddingRate / 2,
    ...recipe.tuningRates,
    regression: recipe.regression && { ...recipe.regression, rate: recipe.regression.rate / 4, headStart: 0 },
    constantRate: false,
    patience: { reduce: Infinity, stop: Infinity },
    aucTolerance: 1,
  };
}

function split(rows: TuningRow[], given: number, seed: number): Record<keyof typeof MIN_ROWS, TuningRow[]> {
  const isTrained = (row: TuningRow): boolean => sideOf(row.group, seed) === "train";
  const [training, heldOut] = [rows.filter(isTrained), rows.filter((row) => !isTrained(row))];
  if (training.length >= MIN_ROWS.training && heldOut.length >= MIN_ROWS.heldOut) return { training, heldOut };
  throw new Error(
    `Too little data: of ${given} rows, ${rows.length} are distinct and of this model's kind. That leaves ` +
      `${training.length} to learn from and ${heldOut.length} to hold out, and it takes ${MIN_ROWS.training} and ` +
      `${MIN_ROWS.heldOut}. Rows of one domain or payload stay together, so give about 50 varied rows or more.`,
  );
}

/** Decides what fine-tuning learns from, and what it is measured on. */
export async function planTuning(
  model: Model,
  rows: Row[],
  { epochs, seed, honest, onLeftOut }: PlanOptions,
): Promise<Plan> {
  const random = seededRandom(seed, "tuning");
  const usable = tuningRows(model, rows);
  const { training, heldOut } = split(usable, rows.length, seed);
  const { table: established, sites } = withdrawTrust(model, training);
  const casesOf =
    (members: TuningRow[]) =>
    (table: SiteTable): Case[] => {
      const read = linkReader({ established: table, history: model.history });
      return members.map((row) => ({ ...row, trust: row.link && read.served(row.link).trust }));
    };
  const cases = casesOf(heldOut);
  const learned = new Set(training.map(({ group }) => group));
  const witnesses = tuningRows(model, honest).filter(({ label, group }) => !label && !learned.has(group));

  const links = new Set(
    telling(
      training.flatMap(({ link }) => link ?? []),
      established,
      onLeftOut,
    ),
  );
  const believed = training.filter(({ link }) => !link || links.has(link));
  const distinct = await lessonsFrom(believed, model, random);
  // Shown once, a few lessons would be lost among the reminders.
  const repeats = Math.min(MAX_REPEATS, Math.ceil(MIN_REMINDERS / distinct.length));
  const lessons = Array<Example[]>(repeats).fill(distinct).flat();
  const rehearsal = await withBundleFile("rehearsal.bin", async (name) =>
    Rehearsal.fromBytes(Buffer.from(model.files[name])),
  );
  // Evens out the classes, or a feed of one class would teach that everything is of that class.
  const surplus = lessons.reduce((sum, { label }) => sum + (label ? 1 : -1), 0);
  const counts = [surplus, -surplus].map((lacking) => MIN_REMINDERS + Math.max(0, lacking));
  const reminders: Example[][] = [];
  while (reminders.length < epochs) {
    reminders.push(await remindersFrom(syntheticCases(rehearsal, model, counts, random), model));
  }

  const validation = cases(established);
  return {
    dataset: { train: (epoch) => lessons.concat(reminders[epoch - 1]), validation, test: validation, established },
    heldOut: cases,
    honest: casesOf(witnesses),
    synthetic: syntheticCases(rehearsal, model, SYNTHETIC_CHECKS, random),
    lessons: distinct,
    reminders: reminders.flat(),
    summary:
      `${rows.length} rows: ${training.length} to learn from, ${heldOut.length} held out, and ` +
      `${rows.length - usable.length} repeated, unreadable or not of this model's kind.` +
      (sites.length ? ` ${sites.length} sites are no longer trusted.` : ""),
  };
}
