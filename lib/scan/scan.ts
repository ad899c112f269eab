import { setImmediate } from "node:timers/promises";
import type { Entry, Found, Unread } from "../input/files/entry";
import { readFile, type InputFile } from "../input/files/read-file";
import type { Classifier } from "../verdict/classifier";
import type { Failure, Result } from "../verdict/result";
import { classifyOnce, type Classify } from "./classify-once";
import { withLinkTextChecked } from "./misleading-link";
import type { Batch, ScanRow } from "./row";

const BATCH_ENTRIES = 500;
const EXCERPT_LENGTH = 200;
const PASSWORD = /((?:^|[/\\\s])[^\s/\\:@]{0,100}):(?![/\\])[^\s/\\]{1,200}@/g;

/** Judges every URL in the files, and gives the rows in batches, in the order of the input. */
export async function* scan(
  files: Iterable<InputFile>,
  classifier: Pick<Classifier, "classify">,
): AsyncGenerator<Batch> {
  const classify = classifyOnce(classifier);
  for await (const entries of inBatches(files)) {
    const listed = entries.filter((entry) => "source" in entry);
    const passed = entries.filter((entry) => "passed" in entry).map((entry) => entry.passed);
    yield { rows: await judge(listed, classify), passed };
    // A file in memory whose URLs are all repeats would otherwise never let a server answer anyone else.
    await setImmediate();
  }
}

async function* inBatches(files: Iterable<InputFile>): AsyncGenerator<Entry[]> {
  for (const file of files) {
    let batch: Entry[] = [];
    for await (const entry of readFile(file)) {
      if (batch.push(entry) < BATCH_ENTRIES) continue;
      yield batch;
      batch = [];
    }
    yield batch;
  }
}

async function judge(entries: (Found | Unread)[], classify: Classify): Promise<ScanRow[]> {
  const results = await classify(entries.flatMap((entry) => ("submission" in entry ? [entry.submission] : [])));
  let next = 0;
  return entries.map((entry) => ("submission" in entry ? toRow(entry, results[next++]) : withExcerpt(entry)));
}

function toRow({ source, submission, linkText }: Found, result: Result | Failure): ScanRow {
  if ("error" in result) return withExcerpt({ error: result.error, source, input: submission.url });
  return { ...(linkText ? withLinkTextChecked(result, linkText) : result), method: submission.method, source };
}

/** Enough of a bad row to know it by. A password is masked, as it is in a result. */
function withExcerpt({ error, input, source }: Unread): ScanRow {
  const masked = input?.slice(0, 3 * EXCERPT_LENGTH).replace(PASSWORD, "$1:***@");
  return {
    error,
    input: masked && masked.length > EXCERPT_LENGTH ? `${masked.slice(0, EXCERPT_LENGTH)}…` : masked,
    source,
  };
}
