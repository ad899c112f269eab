import { csicDesign, withCsicHead } from "../published/csic-design";
import type { Recipe } from "../recipe";

export const recipe: Recipe = {
  ...csicDesign,
  title: "LSTM",
  published: { accuracy: 0.935, precision: 0.93, recall: 0.94, f1: 0.935, rocAuc: 0.96 },
  sizes: { units: 64 },
  network: withCsicHead((layers, { units }) => [
    layers.recurrent("lstm", units, "every step"),
    layers.maxOverPositions(),
  ]),
};
