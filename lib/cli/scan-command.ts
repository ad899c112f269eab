import { createReadStream, statSync } from "node:fs";
import type { Detectors } from "../core/verdict/judge-document";
import { isFlagged } from "../core/verdict/verdict";
import type { Bytes, ReadOptions } from "../readers/entry";
import { ChosenFields } from "../readers/log/chosen-fields";
import { readFiles } from "../readers/read-file";
import { counted } from "../readers/streams";
import { type GroupBy, groupsBy } from "../scan/groups/groups";
import { outcomeOf } from "../scan/row";
import { scan } from "../scan/scan";
import { Tally } from "../scan/tally";
import { EXIT, exitStatus } from "./exit-status";
import { FORMATS } from "./formats";
import { groupOutput } from "./group-output";
import { onEveryCore } from "./on-every-core";
import { print } from "./print";
import { Progress } from "./progress";
import { summaryText } from "./summary-text";

export interface ScanOptions extends ReadOptions {
  format: keyof typeof FORMATS;
  by?: GroupBy;
  flagged?: boolean;
}

const STANDARD_INPUT = "-";

/** Writes a row for everything in the files, or for each group, then a summary, and returns the exit status. */
export async function scanCommand(paths: string[], { format, by, flagged, ...options }: ScanOptions): Promise<number> {
  // A mistake in it is one error, and not one for each file.
  new ChosenFields(options.fields ?? "");
  if (paths.length === 0 && process.stdin.isTTY) throw new Error("Name a file to scan, or pipe one in.");
  const inputs = paths.length > 0 ? paths : [STANDARD_INPUT];
  const tally = new Tally();
  const progress = new Progress(inputs.reduce((sum, path) => sum + sizeOf(path), 0));
  const files = inputs.map((path) => ({
    name: path === STANDARD_INPUT ? "stdin" : path,
    bytes: counted(contentOf(path), (length) => progress.addBytes(length)),
    ...options,
  }));

  async function* output(detectors: Detectors, workers: number): AsyncGenerator<string> {
    const groups = by && groupsBy(by);
    if (!groups) yield FORMATS[format].header;
    for await (const batch of scan(readFiles(files), detectors, workers)) {
      tally.add(batch);
      progress.clear();
      if (groups) groups.add(batch);
      else yield FORMATS[format].rows(batch.rows.filter((row) => !flagged || isFlagged(outcomeOf(row))));
      progress.addRows(batch.rows.length);
    }
    progress.clear();
    if (groups) yield* groupOutput(FORMATS[format], by, groups, flagged);
    if (format === "table") yield summaryText(tally.summary());
    else process.stderr.write(summaryText(tally.summary()));
  }

  try {
    await onEveryCore(async (detectors, workers) => {
      for await (const text of output(detectors, workers)) await print(text);
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
    // The reader has left, as `head` does. What was not scanned cannot be called clean.
    return exitStatus(tally.summary()) || EXIT.error;
  }
  return exitStatus(tally.summary());
}

/** Opens a file only when its turn comes, so that thousands can be named at once. */
async function* contentOf(path: string): Bytes {
  yield* path === STANDARD_INPUT ? process.stdin : createReadStream(path);
}

/** NaN where it is unknown. A file that cannot be opened is reported when it is read. */
function sizeOf(path: string): number {
  try {
    return path === STANDARD_INPUT ? NaN : statSync(path).size || NaN;
  } catch {
    return 0;
  }
}
