import type { Card } from "../engine/card";
import type { Tokenizer, TokenizerConfig } from "../features/tokenizer";
import type { Task } from "./task";
import type { LayersModel } from "./tensorflow";

export interface Recipe {
  /** Shown to users beside a result. */
  title: string;
  reads: Card["reads"];
  task: Task;
  text: Omit<TokenizerConfig, "characters">;
  /** Builds a network of stock layers. `nextSeed` seeds each layer's first weights. */
  network(tokenizer: Tokenizer, outputs: number, nextSeed: () => number): LayersModel;
  epochs: number;
  batchSize: number;
  learningRate: number;
  /** For the embedding tables, whose rows are each seen seldom. */
  embeddingRate: number;
  /** Epochs without a lower validation loss before the rate is halved, and before training stops. */
  patience: { reduce: number; stop: number };
  /** Near a perfect ROC-AUC a few wrong labels decide it, so a later epoch that comes this close is kept. */
  aucTolerance?: number;
  /** The share of malicious input that probabilities are calibrated for. */
  maliciousShare: number;
  /** Added for a link on an established domain. A split by domain hides such links from calibration. */
  establishedLogOdds?: number;
}
