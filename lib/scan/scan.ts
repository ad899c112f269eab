import { Readable } from "node:stream";
import { LRUCache } from "lru-cache";
import type { Failure, Result } from "../core/verdict/result";
import type { Entry } from "../readers/entry";
import { type Classified, type Classify, classifyEntries, Judge } from "./judge";
import type { Batch } from "./row";

/** About 40,000 ordinary URLs. The least recently seen are forgotten first. */
const CACHE_BYTES = 40 * 1024 * 1024;
const BYTES_PER_RESULT = 700;

/**
 * Judges what `readFiles` finds, and gives the rows in batches, in the order of the input. Where `classify` has
 * `workers`, it reads ahead to keep them busy.
 */
export async function* scan(stretches: AsyncIterable<Entry[]>, classify: Classify, workers = 0): AsyncGenerator<Batch> {
  const [judge, once] = [new Judge(), classifyOnce(classify)];
  const ahead = { concurrency: 1 + workers, highWaterMark: 0 };
  const classified: AsyncIterable<Classified> = Readable.from(stretches, { highWaterMark: 0 }).map(
    (entries: Entry[]) => classifyEntries(entries, once),
    ahead,
  );
  for await (const stretch of classified) yield judge.judge(stretch);
}

/** Scores each distinct submission once, however often it comes. */
function classifyOnce(classify: Classify): Classify {
  // Promises, so that a repeat need not wait until the stretch before it is answered.
  const cache = new LRUCache<string, Promise<Result | Failure>>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (_, key) => BYTES_PER_RESULT + 4 * key.length,
  });
  return (submissions) => {
    const keys = submissions.map((submission) => JSON.stringify(submission));
    const known = new Map(keys.map((key) => [key, cache.get(key)]));
    const missing = [...known.keys()].filter((key) => !known.get(key));
    // Parsing makes fresh strings. A slice of a line would keep its whole chunk of the file alive in the cache.
    const results = missing.length > 0 ? classify(missing.map((key) => JSON.parse(key))) : undefined;
    missing.forEach((key, index) => {
      const result = results!.then((all) => all[index]);
      known.set(key, result);
      cache.set(key, result);
    });
    return Promise.all(keys.map((key) => known.get(key)!));
  };
}
