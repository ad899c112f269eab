import { compactBiGru } from "../network/compact-bigru";
import { csicDesign } from "../published/csic-design";
import type { Recipe } from "../recipe";

/** This project's own design for CSIC 2010. It reads the whole request: uncut, in its own letter case, with its method. */
export const recipe: Recipe = {
  title: "Whole-request Bi-GRU",
  reads: "whole",
  task: csicDesign.task,
  text: { maxLength: 1024, wholeRequest: true, ngramSizes: [3], buckets: 2 ** 16 },
  network: compactBiGru({
    characters: 16,
    ngrams: 16,
    filters: 48,
    stride: 2,
    units: 32,
    dense: 32,
    ngramDropout: 0.05,
  }),
  epochs: 4,
  batchSize: 64,
  learningRate: 3e-3,
  embeddingRate: 2e-2,
  patience: { reduce: Infinity, stop: Infinity },
  aucTolerance: 0.001,
};
