import type { Entry } from "../input/files/entry";
import { readFile, type InputFile } from "../input/files/read-file";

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
