import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Model } from "../../engine/model";

/** About 3 MB. */
const MAX_TEXTS = 10_000;

/** Scores texts that come again and again, as a browser's headers do, once. It keeps their hashes, never a text. */
export function remembered(score: Model["score"]): Model["score"] {
  const known = new LRUCache<string, Float32Array>({ max: MAX_TEXTS });
  return async (texts) => {
    const keys = texts.map((text) => hash("sha256", text, "base64"));
    const outputs = keys.map((key) => known.get(key));
    const missing = [...outputs.keys()].filter((index) => !outputs[index]);
    const scored = await score(missing.map((index) => texts[index]));
    // A copy, or each would hold on to its whole batch.
    missing.forEach((index, at) => known.set(keys[index], (outputs[index] = scored[at].slice())));
    return outputs as Float32Array[];
  };
}
