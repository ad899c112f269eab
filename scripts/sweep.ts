import { join } from "node:path";
import { program } from "commander";
import { type Grid, sweep } from "../lib/training/lab/sweep";
import { writeReport } from "../lib/training/lab/train-once";
import { loadRecipe } from "../lib/training/recipe";
import { addAxis, positiveInteger } from "../lib/training/run/arguments";
import { terminalReporter } from "../lib/training/run/reporter";
import { withSettings } from "../lib/training/run/settings";

const {
  recipe: name,
  grid,
  epochs,
  report,
  ...options
} = program
  .name("npm run sweep --")
  .description("Trains a recipe with every combination of some settings. Run it again, and it resumes.")
  .requiredOption("--recipe <name>", "a recipe from lib/training/recipes")
  .requiredOption("--data <paths...>", "CSV files of url,label, or folders of them")
  .requiredOption("--grid <name=values...>", "such as learningRate=0.001,0.003 units=32,64", addAxis)
  .option("--popular <file>", "a rank,domain list of well-known domains, for a link model")
  .option("--epochs <count>", "in place of the recipe's", positiveInteger)
  .option("--seed <number>", "the same for every run", positiveInteger, 1)
  .option("--out <folder>", "where the bundles go (default: runs/sweep-RECIPE)")
  .option("--report <folder>", "also record the cards here, such as models/reports/sweep")
  .parse()
  .opts<{
    recipe: string;
    data: string[];
    grid: Grid;
    popular?: string;
    epochs?: number;
    seed: number;
    out?: string;
    report?: string;
  }>();

try {
  const recipe = withSettings(await loadRecipe(name), epochs ? { epochs } : {});
  const out = options.out ?? join("runs", `sweep-${name}`);
  const trials = await sweep(grid, { ...options, name, recipe, out, reporter: terminalReporter() });
  if (report) for (const trial of trials) writeReport(join(report, `${trial.name}.json`), trial.card);
  const ranked = trials.map(({ settings, card }, index) => [
    index + 1,
    { ...settings, "validation ROC-AUC": Number(card.metrics.validation.rocAuc.toFixed(4)) },
  ]);
  console.table(Object.fromEntries(ranked));
  console.log(`The best bundle is ${join(out, trials[0].name)}.`);
} catch (error) {
  program.error((error as Error).message);
}
