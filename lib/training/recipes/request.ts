import { LATEST_REVISION } from "../../core/features/request/parts";
import { WINDOW } from "../../core/features/request/texts";
import { compactBiGru } from "../network/compact-bigru";
import type { Recipe } from "../recipe";
import { requestTask } from "../tasks/request/task";

export const recipe: Recipe = {
  title: "Request Bi-GRU",
  reads: "parts",
  task: requestTask,
  text: { maxLength: WINDOW, ngramSizes: [3, 5], buckets: 2 ** 16, ...LATEST_REVISION },
  network: compactBiGru({
    characters: 24,
    ngrams: 16,
    filters: 96,
    stride: 3,
    units: 48,
    dense: 64,
    ngramDropout: 0.35,
  }),
  screen: { buckets: 2 ** 20 },
  epochs: 16,
  batchSize: 256,
  learningRate: 3e-3,
  embeddingRate: 1e-2,
  patience: { reduce: 16, stop: 16 },
  aucTolerance: 0.003,
  maliciousShare: 0.1,
};
