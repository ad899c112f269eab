import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Scorer } from "./scoring";

/** About 6 MB. */
const MAX_TEXTS = 20_000;

/**
 * Scores the texts that come again and again, as hosts and headers do, once. It keeps their hashes, never a text. A
 * weaker hash would let a visitor craft an attack that is remembered as harmless.
 */
export function remembered(score: Scorer): Scorer {
  const known = new LRUCache<string, Float32Array>({ max: MAX_TEXTS });
  return async (texts) => {
    const keys = texts.map((text) => hash("sha256", text, "base64"));
    const outputs = keys.map((key) => known.get(key));
    const missing = [...outputs.keys()].filter((index) => !outputs[index]);
    if (missing.length === 0) return outputs as Float32Array[];
    const scored = await score(missing.map((index) => texts[index]));
    missing.forEach((index, at) => known.set(keys[index], (outputs[index] = scored[at])));
    return outputs as Float32Array[];
  };
}
