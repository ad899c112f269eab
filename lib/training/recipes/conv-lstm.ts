import { articleDesign, withArticleEnds } from "../published/article-design";
import type { Recipe } from "../recipe";

export const recipe: Recipe = {
  ...articleDesign,
  title: "Convolution and LSTM",
  sizes: { filters: 256, units: 32 },
  network: withArticleEnds((layers, { filters, units }) => [
    layers.dropout(0.25),
    layers.conv(5, filters, "elu"),
    layers.maxPool(4),
    layers.dropout(0.5),
    layers.recurrent("lstm", units, "final state"),
    layers.dropout(0.5),
  ]),
};
