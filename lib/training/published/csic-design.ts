import { Layers, type Step } from "../network/layers";
import type { Recipe, Sizes } from "../recipe";
import { wholeStrings } from "../tasks/whole-strings";

/** What the recipes of Hustple's Threat_Sentinel share. */
export const csicDesign = {
  reads: "whole",
  task: wholeStrings({ validation: 0.15, test: 0.15 }),
  text: { maxLength: 200, lowerCase: true, ngramSizes: [], buckets: 1 },
  epochs: 25,
  publishedEpochs: 25,
  batchSize: 128,
  learningRate: 1e-3,
  constantRate: true,
  weightDecay: 1e-5,
  patience: { reduce: 2, stop: 5 },
} satisfies Partial<Recipe>;

/** The published embedding and head, around a body that turns a sequence into one vector. */
export function withCsicHead(body: (layers: Layers, sizes: Sizes) => Step[]): Recipe["network"] {
  return (tokenizer, outputs, nextSeed, sizes) => {
    const layers = new Layers(tokenizer, nextSeed);
    return layers.network([
      layers.embedding(64, 1),
      ...body(layers, sizes),
      layers.dense(64, "relu"),
      layers.dropout(0.2),
      layers.dense(outputs),
    ]);
  };
}
