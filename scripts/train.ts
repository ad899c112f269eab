import { InvalidArgumentError, program } from "commander";
import { loadRecipe } from "../lib/training/load-recipe";
import { describeMetrics } from "../lib/training/metrics";
import { terminalReporter } from "../lib/training/reporter";
import { train } from "../lib/training/train";

function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(text);
}

const {
  recipe: name,
  epochs,
  ...options
} = program
  .name("npm run train --")
  .description("Trains a model bundle. Run it again after an interruption, and it resumes.")
  .requiredOption("--recipe <name>", "a recipe from lib/training/recipes")
  .requiredOption("--data <paths...>", "CSV files of url,label, or folders of them")
  .requiredOption("--out <folder>", "where to write the bundle")
  .option("--popular <file>", "a rank,domain list of well-known domains, for a link model")
  .option("--epochs <count>", "in place of the recipe's", positiveInteger)
  .option("--seed <number>", "seeds the split, the first weights and the order of examples", positiveInteger, 1)
  .parse()
  .opts<{ recipe: string; data: string[]; out: string; popular?: string; epochs?: number; seed: number }>();

try {
  const recipe = await loadRecipe(name);
  const reporter = terminalReporter();
  const card = await train({ name, recipe: { ...recipe, epochs: epochs ?? recipe.epochs }, reporter, ...options });
  console.log(`Wrote ${card.version} (epoch ${card.bestEpoch}) to ${options.out}.`);
  console.log(`Test split: ${describeMetrics(card.metrics.test)}`);
} catch (error) {
  program.error((error as Error).message);
}
