import pLimit, { type LimitFunction } from "p-limit";
import type { Item, Message } from "../../core/document";
import { InputError } from "../../core/input/target";
import type { Paste } from "../../core/verdict/paste/read-paste";
import { notRead } from "../../readers/entry";
import { MAX_MESSAGE_SECONDS } from "../../readers/limits";
import { type MemoryWatch, OutOfMemory } from "./memory-watch";
import { PoolError } from "./pool-error";
import type { Chunk, Question, Upload } from "./read-thread";
import { startThread, type Thread } from "./thread";

/** So that one slow attachment does not hold up the other messages. */
const MESSAGE_THREADS = 3;
const MAX_WAITING = 1000;
/** Only its end makes a thread give back what a large file took. */
const MAX_KEPT_BYTES = 64 * 1024 * 1024;
const IDLE_MS = 60_000;
const LIMITS = { maxYoungGenerationSizeMb: 24 };
const OUT_OF_MEMORY = "The server ran short of memory, and the rest was not read. Try again, or use `sentinel scan`.";

type Reader = Thread<Question, Chunk>;

/** Reads files and messages in threads, since parsing a large one blocks for seconds. One is always ready. */
export class Readers {
  private readonly idle = new Map<Reader, NodeJS.Timeout>();
  private readonly messageTurns = pLimit(MESSAGE_THREADS);
  /** Apart, so that a person at the page never waits behind a mail server. */
  private readonly pasteTurns = pLimit(2);
  private busy = 0;

  constructor(private readonly watch: MemoryWatch) {
    this.keep(this.start());
  }

  /** Everything in a file, as fast as it is asked for. */
  async *readUpload(upload: Upload, signal: AbortSignal): AsyncGenerator<Pick<Chunk, "entries" | "bytesRead">> {
    const { name: file, content } = upload;
    const bytesRead = content.length;
    try {
      for await (const chunk of this.read({ upload }, content, signal)) if (!chunk.isLast) yield chunk;
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      yield { entries: [notRead({ file }, "out-of-memory", OUT_OF_MEMORY)], bytesRead };
    }
  }

  async readMessage(message: Uint8Array, signal: AbortSignal): Promise<Message> {
    return (await this.readWhole(this.messageTurns, { message }, message, signal)).entries[0] as Message;
  }

  async readPaste(paste: Uint8Array, signal: AbortSignal): Promise<Paste> {
    const { entries, whole } = await this.readWhole(this.pasteTurns, { paste }, paste, signal);
    return { items: entries as Item[], whole };
  }

  /** Rejects with an InputError where no retry would help. */
  private async readWhole(
    turns: LimitFunction,
    question: Question,
    content: Uint8Array,
    signal: AbortSignal,
  ): Promise<Chunk> {
    if (turns.pendingCount >= MAX_WAITING) throw new PoolError("overloaded");
    const whole = await turns(async () => {
      const late = AbortSignal.timeout(MAX_MESSAGE_SECONDS * 1000);
      let last: Chunk;
      try {
        for await (const chunk of this.read(question, content, signal, late)) last = chunk;
        return last!;
      } catch (error) {
        if (late.aborted)
          throw new InputError("too-slow", `It could not be read within ${MAX_MESSAGE_SECONDS} seconds.`);
        if (error instanceof OutOfMemory && error.isTooLargeAlone) {
          throw new InputError("out-of-memory", "It unpacks to more than the server has the memory for.");
        }
        throw new PoolError(error instanceof OutOfMemory ? "overloaded" : "worker-crashed");
      }
    });
    if (whole.refusal) throw new InputError(whole.refusal.code, whole.refusal.message);
    return whole;
  }

  private async *read(first: Question, content: Uint8Array, ...signals: AbortSignal[]): AsyncGenerator<Chunk> {
    for (const signal of signals) signal.throwIfAborted();
    const reader = this.take();
    for (const signal of signals) signal.addEventListener("abort", reader.stop);
    // A small Buffer shares its memory with others, so that cannot be given away.
    const transfer = content.buffer.byteLength > Buffer.poolSize ? [content.buffer as ArrayBuffer] : [];
    let chunk: Chunk | undefined;
    try {
      while (!chunk?.isLast) {
        yield (chunk = await this.watch.over(reader, chunk ? reader.ask("next") : reader.ask(first, transfer)));
      }
    } finally {
      for (const signal of signals) signal.removeEventListener("abort", reader.stop);
      const isFit = chunk?.isLast && chunk.threadBytes < MAX_KEPT_BYTES && !signals.some(({ aborted }) => aborted);
      if (isFit) this.keep(reader);
      else await reader.stop();
      if (--this.busy + this.idle.size === 0) this.keep(this.start());
    }
  }

  private start(): Reader {
    const reader = startThread<Question, Chunk>("read", { limits: LIMITS });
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
