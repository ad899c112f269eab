import { compactBiGru } from "../network/compact-bigru";
import type { Recipe } from "../recipe";
import { linkTask } from "../tasks/link/task";

// docs/link-detector.md has the search that chose these.
const sizes = { characters: 24, ngrams: 16, filters: 48, stride: 2, units: 32, dense: 32, ngramDropout: 0.25 };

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
    lightCrosses: true,
    markedTenants: true,
  },
  sizes,
  network: compactBiGru(sizes),
  regression: { buckets: 2 ** 22, rate: 0.1, damping: 3, networkShare: 0.25, headStart: 2 },
  doubt: [-3, 6],
  epochs: 1,
  batchSize: 256,
  learningRate: 8e-3,
  embeddingRate: 1e-2,
  tuningRates: { learningRate: 3e-4, embeddingRate: 1.25e-3 },
  patience: { reduce: 2, stop: 4 },
  aucTolerance: 0.002,
  maliciousShare: 0.2,
  maxFalseAlarms: 0.0055,
  laterMonths: 0,
  establishedLogOdds: -4.5,
  knownLogOdds: -2.5,
};
