import pLimit from "p-limit";
import { type Entry, notRead } from "../../readers/entry";
import { MAX_MESSAGE_SECONDS } from "../../readers/limits";
import { type MemoryWatch, OutOfMemory } from "./memory-watch";
import { PoolError } from "./pool-error";
import type { Question, Stretch, Upload } from "./read-thread";
import { startThread, type Thread } from "./thread";

/** So that one slow attachment does not hold up the other messages. */
const MESSAGE_THREADS = 3;
const MAX_WAITING_MESSAGES = 1000;
/** Only its end makes a thread give back what a large file took. */
const MAX_KEPT_BYTES = 64 * 1024 * 1024;
const IDLE_MS = 60_000;
const LIMITS = { maxYoungGenerationSizeMb: 24 };
const OUT_OF_MEMORY = "The server ran short of memory, and the rest was not read. Try again, or use `sentinel scan`.";

type Reader = Thread<Question, Stretch>;

/** Reads files and messages in threads, since parsing a large one blocks for seconds. One is always ready. */
export class Readers {
  private readonly idle = new Map<Reader, NodeJS.Timeout>();
  private readonly inTurn = pLimit(MESSAGE_THREADS);
  private busy = 0;

  constructor(private readonly watch: MemoryWatch) {
    this.keep(this.start());
  }

  /** Everything in a file, as fast as it is asked for. */
  async *readUpload(upload: Upload, signal: AbortSignal): AsyncGenerator<Pick<Stretch, "entries" | "bytesRead">> {
    const { name: file, content } = upload;
    const bytesRead = content.length;
    try {
      for await (const stretch of this.read({ upload }, content, signal)) if (!stretch.isLast) yield stretch;
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      yield { entries: [notRead({ file }, "out-of-memory", OUT_OF_MEMORY)], bytesRead };
    }
  }

  async readMessage(message: Uint8Array, signal: AbortSignal): Promise<Entry[] | "too-slow" | "too-large"> {
    if (this.inTurn.pendingCount >= MAX_WAITING_MESSAGES) throw new PoolError("overloaded");
    return this.inTurn(async () => {
      const late = AbortSignal.timeout(MAX_MESSAGE_SECONDS * 1000);
      let entries: Entry[] = [];
      try {
        for await (const stretch of this.read({ message }, message, signal, late)) ({ entries } = stretch);
        return entries;
      } catch (error) {
        if (late.aborted) return "too-slow";
        if (error instanceof OutOfMemory && error.isItsOwnDoing) return "too-large";
        throw new PoolError(error instanceof OutOfMemory ? "overloaded" : "worker-crashed");
      }
    });
  }

  private async *read(first: Question, content: Uint8Array, ...signals: AbortSignal[]): AsyncGenerator<Stretch> {
    for (const signal of signals) signal.throwIfAborted();
    const reader = this.take();
    for (const signal of signals) signal.addEventListener("abort", reader.stop);
    // A small Buffer shares its memory with others, so that cannot be given away.
    const transfer = content.buffer.byteLength > Buffer.poolSize ? [content.buffer as ArrayBuffer] : [];
    let stretch: Stretch | undefined;
    try {
      while (!stretch?.isLast) {
        yield (stretch = await this.watch.over(reader, stretch ? reader.ask("next") : reader.ask(first, transfer)));
      }
    } finally {
      for (const signal of signals) signal.removeEventListener("abort", reader.stop);
      const isFit = stretch?.isLast && stretch.threadBytes < MAX_KEPT_BYTES && !signals.some(({ aborted }) => aborted);
      if (isFit) this.keep(reader);
      else await reader.stop();
      if (--this.busy + this.idle.size === 0) this.keep(this.start());
    }
  }

  private start(): Reader {
    const reader = startThread<Question, Stretch>("read", { limits: LIMITS });
    void reader.ended.then(() => this.idle.delete(reader));
    return reader;
  }

  private take(): Reader {
    const reader = [...this.idle.keys()].at(-1) ?? this.start();
    clearTimeout(this.idle.get(reader));
    this.idle.delete(reader);
    this.busy++;
    return reader;
  }

  private keep(reader: Reader): void {
    const endIfSpare = (): unknown => this.idle.size > 1 && this.idle.delete(reader) && reader.stop();
    this.idle.set(reader, setTimeout(endIfSpare, IDLE_MS).unref());
  }
}
