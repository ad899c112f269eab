import { Chunk } from "./chunk";
import type { Bytes, Entry } from "./entry";
import { FirstLines } from "./first-lines";
import { type InputFile, readFile } from "./read-file";

/** How long an entry waits for others to be judged with. */
const PATIENCE_MS = 20;

/** As `readFiles`, for a pipe or a file that grows: what has come is handed on without waiting for more. */
export async function* readLive(file: InputFile): AsyncGenerator<Entry[]> {
  const [chunk, firstLines, patience] = [new Chunk(), new FirstLines(file), new Patience()];
  async function* arriving(): Bytes {
    for await (const bytes of file.bytes) {
      if (firstLines.hold(bytes)) patience.start();
      yield bytes;
    }
  }
  async function* whatHasCome(): AsyncGenerator<Entry[]> {
    patience.end();
    for (const entry of await firstLines.readAhead()) chunk.add(entry);
    yield* chunk.take();
  }

  const entries = readFile({ ...file, bytes: arriving() });
  try {
    for (;;) {
      const coming = entries.next();
      let next: IteratorResult<Entry> | undefined;
      while (!(next = await patience.waitFor(coming))) yield* whatHasCome();
      if (next.done) return yield* chunk.take();
      // A source that fails takes with it the lines that its reader was still looking at.
      if ("error" in next.value && next.value.source.line === undefined) yield* whatHasCome();
      if (firstLines.isNew(next.value)) chunk.add(next.value);
      if (chunk.isFull) yield* whatHasCome();
      else patience.start();
    }
  } finally {
    patience.end();
    // Not awaited, since the reader may be waiting for bytes that never come.
    void entries.return(undefined);
  }
}

/** A deadline that many waits share. A timer for each would cost more than reading a line does. */
class Patience {
  private timer?: NodeJS.Timeout;
  private isOver = false;
  private giveUp?: () => void;

  start(): void {
    this.timer ??= setTimeout(() => ((this.isOver = true), this.giveUp?.()), PATIENCE_MS);
  }

  end(): void {
    clearTimeout(this.timer);
    [this.timer, this.isOver] = [undefined, false];
  }

  /** Undefined where the deadline comes first. */
  waitFor<T>(promise: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      this.giveUp = () => resolve(undefined);
      if (this.isOver) this.giveUp();
      else promise.then(resolve, reject);
    });
  }
}
