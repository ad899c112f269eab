import { articleDesign, withArticleEnds } from "../published/article-design";
import type { Recipe } from "../recipe";

export const recipe: Recipe = {
  ...articleDesign,
  title: "Convolutions and dense",
  // The article prints none. This is from a third party, who ran it again on its data for 1 epoch.
  published: { accuracy: 0.773 },
  sizes: { filters: 256, units: 1024 },
  network: withArticleEnds((layers, { filters, units }) => [
    layers.dropout(0.25),
    [2, 3, 4, 5].map((width) => [
      layers.conv(width, filters, "elu"),
      ...layers.sumOverPositions(),
      layers.dropout(0.5),
    ]),
    ...[1, 2].flatMap(() => [layers.dense(units, "elu"), layers.batchNorm(), layers.dropout(0.5)]),
  ]),
};
