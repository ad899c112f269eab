import { csicDesign, withCsicHead } from "../published/csic-design";
import type { Recipe } from "../recipe";

export const recipe: Recipe = {
  ...csicDesign,
  title: "1-D CNN",
  published: { accuracy: 0.926, precision: 0.921, recall: 0.93, f1: 0.925, rocAuc: 0.95 },
  sizes: { filters: 128, width: 5 },
  network: withCsicHead((layers, { filters, width }) => [
    layers.conv(width, filters, "relu"),
    layers.maxOverPositions(),
  ]),
};
