import { compactBiGru } from "../network/compact-bigru";
import { csicDesign } from "../published/csic-design";
import type { Recipe } from "../recipe";

/** This project's own design for CSIC 2010. It reads the whole request, in the letter case that was sent. */
export const recipe: Recipe = {
  title: "Whole-request Bi-GRU",
  reads: "whole",
  task: csicDesign.task,
  text: { maxLength: 1024, ngramSizes: [2, 3], buckets: 2 ** 14 },
  network: compactBiGru({ characters: 24, ngrams: 16, filters: 96, units: 64, dense: 64, ngramDropout: 0.25 }),
  epochs: 12,
  batchSize: 32,
  learningRate: 3e-3,
  patience: { reduce: Infinity, stop: Infinity },
  aucTolerance: 0.001,
};
