import { LRUCache } from "lru-cache";
import type { Classify } from "../core/verdict/classify-urls";
import type { Detectors } from "../core/verdict/judge-document";
import type { Failure, Result } from "../core/verdict/result";

/** About 40,000 ordinary URLs. The least recently seen are forgotten first. */
const CACHE_BYTES = 40 * 1024 * 1024;
const BYTES_PER_RESULT = 700;
/** Workers load a changed policy by themselves, and until they have, what they say must not be kept. */
const POLICY_SPREADS_MS = 60_000;

/** Scores each distinct submission once, however often it comes, until the policy changes. */
export function classifyOnce(detectors: Pick<Detectors, "classify" | "policy">): Classify {
  const { classify } = detectors;
  let [policy, distrustedUntil] = [detectors.policy, 0];
  // Promises, so that a repeat need not wait until the chunk before it is answered.
  const cache = new LRUCache<string, Promise<Result | Failure>>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (_, key) => BYTES_PER_RESULT + 4 * key.length,
  });
  return (submissions) => {
    if (detectors.policy !== policy) {
      [policy, distrustedUntil] = [detectors.policy, Date.now() + POLICY_SPREADS_MS];
      cache.clear();
    }
    const isKept = Date.now() >= distrustedUntil;
    const keys = submissions.map((submission) => JSON.stringify(submission));
    const known = new Map(keys.map((key) => [key, cache.get(key)]));
    const missing = [...known.keys()].filter((key) => !known.get(key));
    // Parsing makes fresh strings. A slice of a line would keep its whole chunk of the file alive in the cache.
    const results = missing.length > 0 ? classify(missing.map((key) => JSON.parse(key))) : undefined;
    missing.forEach((key, index) => {
      const result = results!.then((all) => all[index]);
      known.set(key, result);
      if (isKept) cache.set(key, result);
    });
    return Promise.all(keys.map((key) => known.get(key)!));
  };
}
