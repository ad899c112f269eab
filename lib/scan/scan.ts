import type { Classifier } from "../verdict/classifier";
import { classifyOnce } from "./classify-once";
import { entryBatches } from "./entry-batches";
import type { InputFile } from "./formats/read-file";
import { judgeEntries } from "./judge-entries";
import type { Batch } from "./row";

/** Judges every URL in the files, and gives the rows in batches, in the order of the input. */
export async function* scan(
  files: Iterable<InputFile>,
  classifier: Pick<Classifier, "classify">,
): AsyncGenerator<Batch> {
  const classify = classifyOnce(classifier);
  for await (const entries of entryBatches(files)) yield await judgeEntries(entries, classify);
}
