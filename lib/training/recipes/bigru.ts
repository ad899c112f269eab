import { startWithLongMemory } from "../network/long-memory";
import { csicDesign, withCsicHead } from "../published/csic-design";
import type { Recipe } from "../recipe";

const build = withCsicHead((layers, { units, dropout }) => [
  layers.bidirectional(layers.recurrent("gru", units, "every step")),
  layers.dropout(dropout),
  layers.bidirectional(layers.recurrent("gru", units, "final state")),
]);

export const recipe: Recipe = {
  ...csicDesign,
  title: "Bi-GRU",
  published: { accuracy: 0.948, precision: 0.943, recall: 0.951, f1: 0.947, rocAuc: 0.97 },
  sizes: { units: 128, dropout: 0.3 },
  network(tokenizer, ...rest) {
    const network = build(tokenizer, ...rest);
    const last = network.layers.findLast((layer) => layer.getClassName() === "Bidirectional")!;
    startWithLongMemory(last, tokenizer.config.maxLength);
    return network;
  },
};
