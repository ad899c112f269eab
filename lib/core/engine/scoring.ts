import { LRUCache } from "lru-cache";
import type { Batch, Tokenizer } from "../features/tokenizer";
import type { Card } from "./card";
import type { Regression } from "./regression";

/** For each text, the threat's raw log-odds, then one logit for each of the card's kinds. */
export type Scorer = (texts: string[]) => Promise<Float32Array[]>;

/** Scores each distinct text of a call once. */
export function distinctly(score: Scorer): Scorer {
  return async (texts) => {
    const places = new Map<string, number>();
    const placeOfEach = texts.map((text) => places.get(text) ?? places.set(text, places.size).size - 1);
    const outputs = await score([...places.keys()]);
    return placeOfEach.map((place) => outputs[place]);
  };
}

/** About 6 MB. */
const MAX_CACHED = 20_000;

/**
 * Scores the texts that come again and again, as hosts and headers do, once. It keeps their digests, never a text. A
 * weak hash would let a visitor craft an attack that is cached as harmless.
 */
export function cached(score: Scorer, digest: (text: string) => string): Scorer {
  const known = new LRUCache<string, Float32Array>({ max: MAX_CACHED });
  return async (texts) => {
    const keys = texts.map((text) => digest(text));
    const outputs = keys.map((key) => known.get(key));
    const missing = [...outputs.keys()].filter((index) => !outputs[index]);
    if (missing.length === 0) return outputs as Float32Array[];
    const scored = await score(missing.map((index) => texts[index]));
    missing.forEach((index, at) => known.set(keys[index], (outputs[index] = scored[at])));
    return outputs as Float32Array[];
  };
}

/** Runs a network over texts in batches of like length. */
export function inBatches(
  tokenizer: Tokenizer,
  run: (batch: Batch) => Promise<Float32Array> | Float32Array,
  batchSize = 128,
): Scorer {
  return async (texts) => {
    const outputs = new Array<Float32Array>(texts.length);
    for (const group of tokenizer.group(texts, batchSize)) {
      const logits = await run(tokenizer.encode(group.map((index) => texts[index])));
      const width = logits.length / group.length;
      // A copy, or an output that is cached would hold on to its whole batch.
      group.forEach((index, row) => (outputs[index] = logits.slice(row * width, (row + 1) * width)));
    }
    return outputs;
  };
}

/**
 * The weighted mean of a network's log-odds and a regression's. The regression costs far less, so where it scores
 * outside its range of doubt, it answers alone. Such a model has no kinds.
 */
export function withRegression(
  network: Scorer,
  regression: Regression<Float32Array | Int8Array>,
  { doubt: [low, high] = [-Infinity, Infinity], networkShare = 0.5 }: Pick<Card, "doubt" | "networkShare">,
): Scorer {
  return async (texts) => {
    const outputs = texts.map((text) => Float32Array.of(regression.score(text)));
    const doubted = [...texts.keys()].filter((index) => outputs[index][0] > low && outputs[index][0] < high);
    const opinions = await network(doubted.map((index) => texts[index]));
    doubted.forEach((index, at) => (outputs[index][0] += networkShare * (opinions[at][0] - outputs[index][0])));
    return outputs;
  };
}
