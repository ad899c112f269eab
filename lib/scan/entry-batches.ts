import type { Entry } from "./formats/entry";
import { type InputFile, readFile } from "./formats/read-file";

const BATCH_ENTRIES = 500;

/** Everything in the files, in their order. No batch spans two files. */
export async function* entryBatches(files: Iterable<InputFile>): AsyncGenerator<Entry[]> {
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
