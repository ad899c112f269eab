import { compactBiGru } from "../network/compact-bigru";
import type { Recipe } from "../recipe";
import { linkTask } from "../tasks/link/task";

export const recipe: Recipe = {
  title: "Link Bi-GRU",
  reads: "link",
  task: linkTask,
  text: {
    maxLength: 110,
    ngramSizes: [3, 4, 5],
    buckets: 2 ** 19,
    hostApart: true,
    linkParts: true,
    markedTenants: true,
  },
  network: compactBiGru({
    characters: 24,
    ngrams: 16,
    filters: 96,
    stride: 2,
    units: 64,
    dense: 64,
    ngramDropout: 0.5,
  }),
  regression: { buckets: 2 ** 22, rate: 0.1, damping: 3 },
  doubt: [-3.5, 6],
  epochs: 4,
  batchSize: 256,
  learningRate: 3e-3,
  embeddingRate: 2.5e-3,
  patience: { reduce: 2, stop: 4 },
  aucTolerance: 0.002,
  maliciousShare: 0.2,
  maxFalseAlarms: 0.0065,
  laterMonths: 0,
  establishedLogOdds: -4.5,
  knownLogOdds: -2.5,
};
