import { program } from "commander";
import { Tokenizer } from "../../lib/core/features/tokenizer";
import { readData } from "../../lib/training/data/read-data";
import { Learner } from "../../lib/training/network/learner";
import { seededRandom, shuffled } from "../../lib/training/random";
import { loadRecipe } from "../../lib/training/recipe";
import { paces } from "../../lib/training/run/schedule";
import { learnVocabulary } from "../../lib/training/run/train";
import { BASELINE_OPTION, runBaseline } from "./baseline";

const REPORTS = 5;

const options = program
  .name("npm run bench-training --")
  .description("Times one epoch of the published Bi-GRU, without validation.")
  .option("--data <paths...>", "CSIC 2010", ["data/processed"])
  .option(...BASELINE_OPTION)
  .parse()
  .opts<{ data: string[]; baseline?: string }>();

const recipe = await loadRecipe("bigru");
const random = seededRandom(1);
const { rows } = readData(options.data);
const examples = recipe.task.prepare(rows, random, { seed: 1, popular: new Map(), text: recipe.text }).train(1);
const texts = examples.map(({ text }) => text);
const tokenizer = new Tokenizer({ ...recipe.text, characters: learnVocabulary(examples) });
const network = recipe.network(tokenizer, 1, () => Math.floor(random() * 2 ** 31), recipe.sizes!);
const learner = new Learner(network, tokenizer);
const groups = shuffled(tokenizer.group(texts, recipe.batchSize), random);

if (options.baseline) console.log(`Baseline: ${runBaseline(options.baseline).train_per_s} samples/s`);
const started = performance.now();
const memory: number[] = [];
for (const [done, group] of groups.entries()) {
  const batch = group.map((index) => examples[index]);
  learner.step(batch, { step: done + 1, batchSize: recipe.batchSize, random, ...paces(recipe, 1) });
  if (done + 1 >= ((memory.length + 1) * groups.length) / REPORTS)
    memory.push(Math.round(process.memoryUsage.rss() / 1e6));
}
const rate = Math.round((1000 * examples.length) / (performance.now() - started));
const length = Math.round(texts.reduce((sum, text) => sum + tokenizer.paddedLength(text), 0) / texts.length);
console.log(`Here: ${rate} samples/s, over ${examples.length} that are padded to ${length} characters on average`);
console.log(`Memory along the epoch: ${memory.join(", ")} MB`);
