import { Readable } from "node:stream";
import type { Batch } from "./batch";
import { type Detectors, judgeDocument } from "../core/verdict/judge-document";
import type { Entry } from "../readers/entry";
import { classifyOnce } from "./classify-once";
import { toMessageRow } from "./groups/counts";

/** One message may have any number of rows, and a batch is written as one string. */
const MAX_BATCH_ROWS = 5000;

/**
 * Has the core judge what `readFiles` finds, and gives the rows in batches, in the order of the input. Where `classify`
 * has `workers`, it reads ahead to keep them busy.
 */
export async function* scan(chunks: AsyncIterable<Entry[]>, detectors: Detectors, workers = 0): AsyncGenerator<Batch> {
  const classify = classifyOnce(detectors);
  async function toBatch(entries: Entry[]): Promise<Batch> {
    const items = entries.filter((entry) => "source" in entry);
    const { messageModel, policy } = detectors;
    const { rows, messages } = await judgeDocument(items, { classify, messageModel, policy });
    const passed = entries.flatMap((entry) => ("passed" in entry ? entry.passed : []));
    return { rows, passed, messages: messages.map(toMessageRow) };
  }
  const ahead = { concurrency: 1 + workers, highWaterMark: 0 };
  const batches: AsyncIterable<Batch> = Readable.from(chunks, { highWaterMark: 0 }).map(toBatch, ahead);
  for await (const batch of batches) {
    while (batch.rows.length > MAX_BATCH_ROWS)
      yield { rows: batch.rows.splice(0, MAX_BATCH_ROWS), passed: [], messages: [] };
    yield batch;
  }
}
