import { readdirSync } from "node:fs";
import type { Card } from "../core/engine/card";
import type { Tokenizer, TokenizerConfig } from "../core/features/tokenizer";
import type { LayersModel } from "./network/tensorflow";
import type { Task } from "./tasks/task";

export type Sizes = Record<string, number>;

export interface Recipe {
  /** Shown to users beside a result. */
  title: string;
  reads: Card["reads"];
  task: Task;
  /** Without `characters`, the vocabulary is learned from the training split. */
  text: Omit<TokenizerConfig, "characters"> & { characters?: string };
  /** The network's numbers, where `--set` and sweeps should reach them. */
  sizes?: Sizes;
  /** Builds a network of stock layers. `nextSeed` seeds each layer's first weights. */
  network(tokenizer: Tokenizer, outputs: number, nextSeed: () => number, sizes: Sizes): LayersModel;
  /** Trains an n-gram regression beside the network, whose log-odds are averaged with the network's. */
  regression?: {
    buckets: number;
    rate: number;
    damping?: number;
    networkShare?: number;
    /** Passes that it makes alone before the first epoch. It gains from more of them than the network can bear. */
    headStart?: number;
  };
  /** Where the regression's calibrated log-odds lie outside this range, the network is not asked. */
  doubt?: [low: number, high: number];
  /** Learns a screen, which spares the network the parts of a request that are plainly harmless. */
  screen?: { buckets: number };
  /** Passes of CBOW over the training texts, whose vectors then start the character table. */
  cbowEpochs?: number;
  epochs: number;
  batchSize: number;
  learningRate: number;
  /** For the embedding tables, whose rows are each seen seldom. `learningRate` where absent. */
  embeddingRate?: number;
  /** For fine-tuning, where a tenth and a half of those two would be too fast. */
  tuningRates?: { learningRate: number; embeddingRate: number };
  /** Otherwise the rates warm up, and then fall in a line to zero at the last epoch. */
  constantRate?: boolean;
  /** This share of each weight is added to its gradient, as PyTorch's Adam does. */
  weightDecay?: number;
  /** The same for the embedding tables. `weightDecay` where absent. */
  embeddingDecay?: number;
  /** Epochs without a lower validation loss before the rate is halved, and before training stops. */
  patience: { reduce: number; stop: number };
  /** Near a perfect ROC-AUC a few wrong labels decide it, so a later epoch that comes this close is kept. */
  aucTolerance?: number;
  /** The share of malicious input that probabilities are calibrated for. Where absent, they are the network's own. */
  maliciousShare?: number;
  /** Lowers that share until at most this share of the honest validation rows is flagged. */
  maxFalseAlarms?: number;
  /** For links: holds out the threats of the last so many months, in place of a random share of them. */
  laterMonths?: number;
  /** Added for a link on an established domain. A split by domain hides such links from calibration. */
  establishedLogOdds?: number;
  /** The same for a domain with a clean history. Training's threats are as old as the history, so it is not fitted. */
  knownLogOdds?: number;
  /** For a published design: the figures that its authors report, and the most epochs that they train for. */
  published?: Card["published"];
  publishedEpochs?: number;
}

/** A recipe is a file of `recipes/` that exports `recipe`. */
export async function loadRecipe(name: string): Promise<Recipe> {
  const folder = new URL("recipes/", import.meta.url);
  const names = readdirSync(folder).map((file) => file.replace(/\.ts$/, ""));
  if (!names.includes(name)) throw new Error(`There is no recipe "${name}". Choose one of: ${names.join(", ")}.`);
  return ((await import(new URL(`${name}.ts`, folder).href)) as { recipe: Recipe }).recipe;
}
