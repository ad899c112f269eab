import { articleDesign, withArticleEnds } from "../published/article-design";
import type { Recipe } from "../recipe";

export const recipe: Recipe = {
  ...articleDesign,
  title: "Simple LSTM",
  // The article prints none. This is from a third party, who ran it again on its data for 3 epochs.
  published: { accuracy: 0.835 },
  sizes: { units: 32 },
  network: withArticleEnds((layers, { units }) => [
    layers.dropout(0.2),
    layers.recurrent("lstm", units, "final state"),
    layers.dropout(0.5),
  ]),
};
