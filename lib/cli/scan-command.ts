import type { Detectors } from "../core/verdict/judge-document";
import { isFlagged } from "../core/verdict/verdict";
import { ChosenFields } from "../readers/log/chosen-fields";
import type { Batch } from "../scan/batch";
import { type GroupBy, groupsBy } from "../scan/groups/groups";
import { outcomeOf } from "../scan/row";
import { scan } from "../scan/scan";
import { Tally } from "../scan/tally";
import { EXIT, exitStatus } from "./exit-status";
import { FORMATS } from "./formats";
import { groupOutput } from "./group-output";
import { type InputOptions, Inputs } from "./input/inputs";
import { dieOf, stopOnSignal } from "./input/stop";
import { onEveryCore } from "./on-every-core";
import { print } from "./print";
import { Progress } from "./progress";
import { summaryText } from "./summary-text";

export interface ScanOptions extends InputOptions {
  format: keyof typeof FORMATS;
  by?: GroupBy;
  flagged?: boolean;
}

/** Keeps memory flat for as long as a log is followed. */
const MOST_FOLLOWED_CLIENTS = 50_000;

/** Writes a row for everything in the files, or for each group, then a summary, and returns the exit status. */
export async function scanCommand(
  paths: string[],
  { format: name, by, flagged, ...options }: ScanOptions,
): Promise<number> {
  // A mistake in it is one error, and not one for each file.
  new ChosenFields(options.fields ?? "");
  if (paths.length === 0 && process.stdin.isTTY) throw new Error("Name a file to scan, or pipe one in.");
  if (by && options.follow)
    throw new Error("--by waits for the end of its input, and --follow has none. Leave one out.");
  const format = FORMATS[name];
  const inputs = new Inputs(paths, options);
  const tally = new Tally(options.follow ? MOST_FOLLOWED_CLIENTS : Infinity);
  const progress = options.follow ? undefined : new Progress(inputs);
  const stop = stopOnSignal();

  function textOf({ rows, messages }: Batch): string {
    const shown = rows.filter((row) => !flagged || isFlagged(outcomeOf(row)));
    const wholes = format.messages?.(messages.filter(({ verdict }) => !flagged || isFlagged(verdict))) ?? "";
    return format.rows(shown, messages) + wholes;
  }

  async function* output(detectors: Detectors, workers: number): AsyncGenerator<string> {
    const groups = by && groupsBy(by);
    if (!groups) yield format.header;
    for await (const batch of scan(inputs.read(stop.signal), detectors, workers)) {
      tally.add(batch);
      progress?.clear();
      if (groups) groups.add(batch);
      else yield textOf(batch);
      progress?.addRows(batch.rows.length);
    }
    progress?.clear();
    if (groups) yield* groupOutput(format, by, groups, flagged);
    if (name === "table") yield summaryText(tally.summary());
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
  } finally {
    // A signal is how a follow ends. Any other scan dies of it, so that a shell's loop stops too.
    if (stop.signal.aborted && !options.follow) dieOf(stop.signal.reason);
    stop.abort();
  }
  return exitStatus(tally.summary());
}
