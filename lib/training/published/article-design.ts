import { Layers, type Step } from "../network/layers";
import type { Recipe, Sizes } from "../recipe";
import { wholeStrings } from "../tasks/whole-strings";

/** Python's `string.printable`. */
const PRINTABLE =
  "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~ \t\n\r\v\f";

/** What the recipes of Melissa K's "Featureless Deep Learning for Detection of Malicious URLs" (2017) share. */
export const articleDesign = {
  reads: "whole",
  // The article has no validation rows. These come out of its 75% for training, and only draw the curves.
  task: wholeStrings({ validation: 0.05, test: 0.25 }),
  text: { characters: PRINTABLE, maxLength: 75, fixedLength: true, ngramSizes: [], buckets: 1 },
  cbowEpochs: 2,
  epochs: 5,
  publishedEpochs: 5,
  batchSize: 32,
  learningRate: 1e-4,
  constantRate: true,
  // The slope of an L2 penalty of 1e-4.
  embeddingDecay: 2e-4,
  patience: { reduce: Infinity, stop: Infinity },
  // Keeps the last epoch.
  aucTolerance: 1,
} satisfies Partial<Recipe>;

/** The article's embedding and output, around a body that turns a sequence into one vector. */
export function withArticleEnds(body: (layers: Layers, sizes: Sizes) => Step[]): Recipe["network"] {
  return (tokenizer, outputs, nextSeed, sizes) => {
    const layers = new Layers(tokenizer, nextSeed);
    // As wide as Keras's default, which is uniform within 0.05.
    return layers.network([layers.embedding(32, 0.03), ...body(layers, sizes), layers.dense(outputs)]);
  };
}
