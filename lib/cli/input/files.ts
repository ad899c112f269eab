import {
  closeSync,
  constants,
  createReadStream,
  fstatSync,
  openSync,
  readFileSync,
  type Stats,
  statSync,
} from "node:fs";
import { Socket } from "node:net";
import { addAbortSignal, type Readable } from "node:stream";
import type { Bytes } from "../../readers/entry";
import type { InputFile } from "../../readers/read-file";
import { inChunks } from "../../readers/streams";
import { stopped } from "./stop";

export const STANDARD_INPUT = "-";
/** A stream takes longer to set up than such a file takes to read. */
const SMALL_FILE_BYTES = 256 * 1024;

let outputs: string[] | undefined;

/** Undefined for what cannot be found, which is reported when it is read. */
export function statsOf(path: string | Buffer): Stats | undefined {
  try {
    return path === STANDARD_INPUT ? fstatSync(0) : statSync(path);
  } catch {
    return undefined;
  }
}

/** The same under any of a file's names. */
export function identityOf({ dev, ino }: Stats): string {
  return `${dev}:${ino}`;
}

/** Whether this is a file that the program's own output goes to. */
export function isOwnOutput(stats: Stats): boolean {
  outputs ??= [fstatSync(1), fstatSync(2)].filter((output) => output.isFile()).map(identityOf);
  return outputs.includes(identityOf(stats));
}

/** Opens it only when its turn comes, so that thousands can be named at once. */
export async function* contentOf(path: string, stop: AbortSignal): Bytes {
  if (path === STANDARD_INPUT) return yield* untilStopped(process.stdin, stop);
  const stats = statSync(path);
  // A file's stream would wait on a pipe in a thread, which nothing can end.
  if (stats.isFIFO()) yield* untilStopped(new Socket({ fd: openAtOnce(path), writable: false }), stop);
  else if (stats.isFile() && stats.size > 0) yield* contentAt(openAtOnce(path), stats, stop);
  else yield* untilStopped(createReadStream(path), stop);
}

/** Without waiting for a writer, should it be a pipe. */
export function openAtOnce(path: string | Buffer): number {
  return openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
}

/** What an open file holds now, and no more: it may be where the rows end up. It closes the file. */
export async function* contentAt(fd: number, { size }: Stats, stop: AbortSignal): Bytes {
  if (size > SMALL_FILE_BYTES) return yield* untilStopped(createReadStream("", { fd, end: size - 1 }), stop);
  try {
    yield* inChunks(readFileSync(fd));
  } finally {
    closeSync(fd);
  }
}

/** It ends in an error, so that half a line or half a file is not judged as a whole one. */
async function* untilStopped(stream: Readable, stop: AbortSignal): Bytes {
  try {
    yield* addAbortSignal(stop, stream);
  } catch (error) {
    throw stop.aborted ? stopped() : error;
  }
}

/** A file whose one row says why it was not read. */
export function failed(name: string, error: unknown): InputFile {
  return { name, bytes: { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) } };
}
