import { Option, program } from "commander";
import { describeMetrics } from "../lib/training/measure/metrics";
import { loadRecipe } from "../lib/training/recipe";
import { addSetting, positiveInteger } from "../lib/training/run/arguments";
import { terminalReporter } from "../lib/training/run/reporter";
import { type Settings, withSettings } from "../lib/training/run/settings";
import { train } from "../lib/training/run/train";
import { comparisonTable } from "../lib/training/tuning/comparison";
import { retrain } from "../lib/training/tuning/retrain";

interface Options {
  recipe?: string;
  from?: string;
  data: string[];
  honest?: string[];
  out?: string;
  replace?: boolean;
  popular?: string;
  sites?: string[];
  history?: string;
  historyBefore?: number;
  epochs?: number;
  set?: Settings;
  seed: number;
}

const { recipe, from, data, honest, out, replace, popular, sites, history, historyBefore, epochs, set, seed } = program
  .name("npm run train --")
  .description("Trains a model bundle, or fine-tunes one. Run it again after an interruption, and it resumes.")
  .option("--recipe <name>", "train a recipe from lib/training/recipes")
  .addOption(
    new Option("--from <bundle>", "fine-tune this bundle").conflicts(["recipe", "popular", "sites", "history"]),
  )
  .requiredOption("--data <paths...>", "CSV files of url,label, or folders of them")
  .option("--out <folder>", "where to write the bundle (with --from: a new folder in runs/)")
  .addOption(
    new Option("--replace", "put the fine-tuned bundle in the old one's place, if no worse").conflicts("recipe"),
  )
  .addOption(
    new Option("--honest <paths...>", "real honest rows to measure a fine-tuned bundle's false alarms on").conflicts(
      "recipe",
    ),
  )
  .option("--popular <file>", "a rank,domain list of well-known domains, for a link model")
  .option("--sites <paths...>", "lists of honest sites, shorteners and free hosts, for a link model")
  .option("--history <file>", "a list of the domains that were in use before a year, for a link model")
  .option("--history-before <year>", "that year", positiveInteger)
  .option("--epochs <count>", "in place of the recipe's", positiveInteger)
  .option("--set <name=value...>", "in place of other settings of the recipe", addSetting)
  .option("--seed <number>", "seeds the split, the first weights and the order of examples", positiveInteger, 1)
  .parse()
  .opts<Options>();
const settings = { ...set, ...(epochs && { epochs }) };
const reporter = terminalReporter();

async function trainRecipe(name: string, out: string): Promise<void> {
  const recipe = withSettings(await loadRecipe(name), settings);
  if (!history !== !historyBefore) throw new Error("Give --history and --history-before together.");
  const old = history ? { path: history, before: historyBefore! } : undefined;
  const card = await train({ name, recipe, data, popular, sites, history: old, out, seed, reporter });
  console.log(`Wrote ${card.version} (epoch ${card.bestEpoch}) to ${out}.`);
  console.log(`Test split: ${describeMetrics(card.metrics.test)}`);
  if (card.metrics.unseen) console.log(`Its unseen strings: ${describeMetrics(card.metrics.unseen)}`);
}

async function fineTune(from: string): Promise<void> {
  const result = await retrain({ from, data, honest, out, replace, settings, seed, reporter });
  console.table(comparisonTable(result.comparison));
  console.log(
    `Wrote ${result.card.version} to ${result.out}. It is ${result.worse ? `worse: ${result.worse}` : result.unproven ? `unproven: ${result.unproven}` : "no worse"}.`,
  );
  if (result.backup) console.log(`Replaced ${from}, and kept the old one in ${result.backup}. Restart the server.`);
  else if (replace) program.error(`${from} was not replaced.`);
  else console.log(`${from} is unchanged.`);
}

try {
  if (from) await fineTune(from);
  else if (recipe && out) await trainRecipe(recipe, out);
  else throw new Error("Give --recipe and --out to train a model, or --from to fine-tune one.");
} catch (error) {
  program.error((error as Error).message);
}
