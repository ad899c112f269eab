import { csicDesign, withCsicHead } from "../published/csic-design";
import type { Recipe } from "../recipe";

export const recipe: Recipe = {
  ...csicDesign,
  title: "Simple RNN",
  published: { accuracy: 0.912, precision: 0.908, recall: 0.917, f1: 0.912, rocAuc: 0.94 },
  sizes: { units: 96 },
  network: withCsicHead((layers, { units }) => [
    layers.recurrent("simpleRNN", units, "every step"),
    layers.maxOverPositions(),
  ]),
};
