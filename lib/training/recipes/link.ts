import { compactBiGru } from "../network/compact-bigru";
import type { Recipe } from "../recipe";
import { linkTask } from "../tasks/link/task";

export const recipe: Recipe = {
  title: "Link Bi-GRU",
  reads: "link",
  task: linkTask,
  text: { maxLength: 110, ngramSizes: [3, 4, 5], buckets: 2 ** 19, hostApart: true },
  network: compactBiGru({ characters: 24, ngrams: 16, filters: 96, units: 64, dense: 64, ngramDropout: 0.5 }),
  regression: { buckets: 2 ** 22, rate: 0.06 },
  epochs: 4,
  batchSize: 256,
  learningRate: 3e-3,
  embeddingRate: 2.5e-3,
  patience: { reduce: 2, stop: 4 },
  aucTolerance: 0.0005,
  maliciousShare: 0.09,
  establishedLogOdds: -4.5,
};
