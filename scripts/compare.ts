import { existsSync } from "node:fs";
import { join } from "node:path";
import { Option, program } from "commander";
import type { Card, Metrics } from "../lib/core/engine/card";
import { loadModel } from "../lib/host/load-model";
import { readData } from "../lib/training/data/read-data";
import { type Entry, STUDIES } from "../lib/training/lab/studies";
import { trainOnce, writeReport } from "../lib/training/lab/train-once";
import { scoreRows } from "../lib/training/measure/evaluate";
import { measure, percent } from "../lib/training/measure/metrics";
import { loadRecipe } from "../lib/training/recipe";
import { positiveInteger } from "../lib/training/run/arguments";
import { terminalReporter } from "../lib/training/run/reporter";
import { withSettings } from "../lib/training/run/settings";

const options = program
  .name("npm run compare --")
  .description("Trains the recipes of a published study, and records their cards. Run it again, and it resumes.")
  .addOption(new Option("--study <name>", "which one").choices(Object.keys(STUDIES)).default("csic2010"))
  .option("--only <names...>", "these models alone, such as bigru or best")
  .option("--data <paths...>", "in place of the study's, which is under data/")
  .option("--later <paths...>", "labelled rows from a later time, to measure how each model ages")
  .option("--epochs <count>", "in place of the published count", positiveInteger)
  .option("--out <folder>", "where the bundles go, in a folder for the study", "runs")
  .option("--report <folder>", "where the cards go, in a folder for the study", "models/reports")
  .parse()
  .opts<{
    study: string;
    only?: string[];
    data?: string[];
    later?: string[];
    epochs?: number;
    out: string;
    report: string;
  }>();
const study = STUDIES[options.study];

function entryNamed(name: string): Entry {
  const all = [...study.entries, ...study.extras];
  const entry = all.find((each) => each.name === name);
  if (entry) return entry;
  throw new Error(`This study has no model "${name}". Choose from: ${all.map((each) => each.name).join(", ")}.`);
}

function firstExisting(paths: string[]): string {
  const path = paths.find((each) => existsSync(each));
  if (path) return path;
  throw new Error(`No data in ${paths.join(" or ")}. docs/model-lab.md says where to get it.`);
}

function summary({ metrics: { test, unseen, later }, published }: Card): object {
  const f1 = (metrics?: Partial<Metrics>): string => (metrics?.f1 === undefined ? "" : percent(metrics.f1));
  return {
    accuracy: percent(test.accuracy),
    F1: f1(test),
    published: f1(published),
    unseen: f1(unseen),
    later: f1(later),
  };
}

try {
  const entries = options.only?.map(entryNamed) ?? study.entries;
  const laterRows = options.later && readData(options.later).rows;

  const table: Record<string, object> = {};
  for (const { name, recipe: recipeName, settings, data: places = study.data } of entries) {
    const data = options.data ?? [firstExisting(places)];
    const recipe = withSettings(await loadRecipe(recipeName), {
      ...settings,
      ...(options.epochs && { epochs: options.epochs }),
    });
    const out = join(options.out, options.study, name);
    const card = await trainOnce({ name: recipeName, recipe, data, out, seed: 1, reporter: terminalReporter() });
    if (laterRows) card.metrics.later = measure(await scoreRows(await loadModel(out), laterRows));
    writeReport(join(options.report, options.study, `${name}.json`), card);
    table[name] = summary(card);
  }
  console.table(table);
} catch (error) {
  program.error((error as Error).message);
}
