import { TSNE } from "@saehrimnir/druidjs";
import type { Card } from "../../core/engine/card";
import type { Tokenizer } from "../../core/features/tokenizer";
import { type LayersModel, tf } from "../network/tensorflow";
import type { Example } from "../tasks/task";
import { type CbowOptions, trainCbow } from "./cbow";

/** A rarer character's vector stays near its random start, and would only clutter the map. */
const MIN_MAPPED_COUNT = 20;

/** Starts the network's character table from CBOW vectors, and returns their t-SNE map. */
export function pretrainCharacters(
  network: LayersModel,
  tokenizer: Tokenizer,
  examples: Example[],
  options: Pick<CbowOptions, "epochs" | "random">,
): Card["characterMap"] {
  const table = network.getLayer("character_table");
  const [vocabularySize, width] = table.getWeights()[0].shape;
  const texts = examples.map(({ text }) => tokenizer.encode([text]).ids.characters.filter((id) => id !== 0));
  const vectors = trainCbow(texts, { vocabularySize, width, ...options });
  tf.tidy(() => table.setWeights([tf.tensor(vectors, [vocabularySize, width])]));

  const counts = new Uint32Array(vocabularySize);
  for (const text of texts) for (const id of text) counts[id]++;
  const mapped = [...tokenizer.config.characters].filter((each) => counts[tokenizer.idOf(each)] >= MIN_MAPPED_COUNT);
  // word2vec's vectors are compared by direction.
  const directions = mapped.map((character) => {
    const vector = [...vectors.subarray(tokenizer.idOf(character) * width).slice(0, width)];
    return vector.map((value) => value / Math.hypot(...vector));
  });
  const points = new TSNE(directions, { d: 2, perplexity: 10, seed: 1 }).transform(1000) as number[][];
  return mapped.map((character, index) => {
    const [x, y] = points[index].map((value) => Number(value.toFixed(2)));
    return { character, x, y };
  });
}
