import pLimit from "p-limit";
import type { Item } from "../../core/document";
import { InputError } from "../../core/input/target";
import type { Paste } from "../../core/verdict/paste/read-paste";
import { notRead } from "../../readers/entry";
import { findFormat, SNIFFED_BYTES } from "../../readers/format";
import { largeInput, MAX_MESSAGE_SECONDS } from "../../readers/limits";
import { CapPassed, startProcess } from "../../readers/process/capped-process";
import { decode } from "../../readers/process/decoder";
import { freeBuffer } from "./free-memory";
import { PoolError } from "./pool-error";
import type { Answerer } from "../../readers/process/questions";
import type { ProcessQuestion } from "./read-process";
import { ReadThreads } from "./read-threads";
import type { Answer, Chunk, Input, Question, Upload } from "./reading";
import type { Whole } from "./whole";

const MIB = 1024 * 1024;
/** So that one slow attachment does not hold up the other messages. */
const MESSAGE_THREADS = 3;
const MAX_WAITING = 1000;
/** What a process may take for a large input: first by its size, and then all that the server gives one call. */
const ROOM = { least: 160 * MIB, perByte: 8, most: 432 * MIB };
/** What a process takes before it reads anything. */
const PROCESS_BYTES = 80 * MIB;
const OUT_OF_MEMORY = "It unpacks to more than the server has the memory for. Use `sentinel scan`.";

type Reader = Answerer<Question, Answer>;

export interface Caller {
  signal: AbortSignal;
  /** Sets the call's share of the server's memory, and waits for it. */
  hold(bytes: number): Promise<void>;
}

/**
 * Reads files and messages away from the main thread, since parsing blocks for seconds. Nothing caps a thread's memory,
 * so what turns out large is read again in a process, which is ended if it outgrows its call's share.
 */
export class Readers {
  private readonly threads = new ReadThreads();
  /** Apart, so that a person at the page never waits behind a mail server. */
  private readonly turns = { message: pLimit(MESSAGE_THREADS), paste: pLimit(2) };

  /** Everything in a file, as fast as it is asked for. */
  async *readUpload(upload: Upload, caller: Caller): AsyncGenerator<Pick<Chunk, "entries" | "bytesRead">> {
    const input: Input = { ...upload, kind: "upload" };
    const inThread = (): AsyncGenerator<Chunk> => this.inThread(input, caller);
    // Text is read as a stream, however long it is.
    const isText = (): boolean => findFormat(Buffer.from(upload.content.subarray(0, SNIFFED_BYTES)), upload) === "text";
    const mayFit = upload.content.length <= largeInput.bytes || isText();
    let given = 0;
    try {
      for (const attempt of [...(mayFit ? [inThread] : []), ...processesFor(input, caller)]) {
        let count = 0;
        for await (const chunk of attempt()) {
          if (chunk.isLast) return;
          // Reading again gives the same entries, and the caller has the first of them.
          const entries = chunk.entries.slice(Math.max(0, given - count));
          given = Math.max(given, (count += chunk.entries.length));
          if (count === given) yield { entries, bytesRead: chunk.bytesRead };
        }
      }
      throw new InputError("out-of-memory", OUT_OF_MEMORY);
    } catch (error) {
      // The status has gone out, so a refusal is a row.
      const { code, message } = error as InputError;
      if (!["out-of-memory", "too-slow", "overloaded"].includes(code)) throw error;
      yield { entries: [notRead({ file: upload.name }, code, message)], bytesRead: upload.content.length };
    } finally {
      if (upload.content.length > largeInput.bytes) freeBuffer(upload.content);
    }
  }

  /** Rejects with an InputError where no retry would help. */
  async readWhole(input: Whole, caller: Caller): Promise<Paste> {
    const turns = this.turns[input.kind];
    if (turns.pendingCount >= MAX_WAITING) throw new PoolError("overloaded");
    const isSmall = input.content.length <= largeInput.bytes;
    // The turn is given up before the wait for memory, which those in line behind it hold.
    let whole = isSmall ? await turns(() => lastOf(this.inThread(input, caller))) : undefined;
    for (const attempt of processesFor(input, caller)) whole ??= await lastOf(attempt());
    if (!isSmall) freeBuffer(input.content);
    if (!whole) throw new InputError("out-of-memory", OUT_OF_MEMORY);
    if (whole.refusal) throw new InputError(whole.refusal.code, whole.refusal.message);
    return { items: whole.entries as Item[], whole: whole.whole };
  }

  private async *inThread(input: Input, { signal }: Caller): AsyncGenerator<Chunk> {
    signal.throwIfAborted();
    const thread = this.threads.take();
    let last: Chunk | undefined;
    try {
      for await (const chunk of chunksFrom(thread, input, signal)) yield (last = chunk);
    } finally {
      await this.threads.giveBack(thread, last?.isLast && !signal.aborted ? last.threadBytes : Infinity);
    }
  }
}

/** Attempts with more and more room. One that lacks room ends without a last chunk. */
function processesFor(input: Input, { signal, hold }: Caller): (() => AsyncGenerator<Chunk>)[] {
  const { content } = input;
  const bySize = Math.min(Math.max(ROOM.least, ROOM.perByte * content.length - PROCESS_BYTES), ROOM.most);
  return [...new Set([bySize, ROOM.most])].map(
    (bytes) =>
      async function* () {
        // Calls that each kept their share and waited for more would wait for each other.
        const share = bytes + PROCESS_BYTES;
        if (share > ROOM.perByte * content.length) await hold(content.length);
        await hold(share);
        signal.throwIfAborted();
        const caps = { bytes, seconds: MAX_MESSAGE_SECONDS };
        const reader = startProcess<ProcessQuestion, Answer>("read", {
          caps,
          input: content,
        });
        const first = { input: { ...input, content: new Uint8Array() }, length: content.length };
        const ask: Reader["ask"] = (question) => reader.ask(question === input ? first : question);
        try {
          yield* chunksFrom({ ...reader, ask }, input, signal);
        } finally {
          await reader.stop();
        }
      },
  );
}

/** Ends without a last chunk where the reader lacks room. */
async function* chunksFrom(reader: Reader, input: Input, signal: AbortSignal): AsyncGenerator<Chunk> {
  const tooSlow = (): InputError =>
    new InputError("too-slow", `It could not be read within ${MAX_MESSAGE_SECONDS} seconds.`);
  // The wait for the decoder is left out, since that is the fault of other calls.
  let msLeft = MAX_MESSAGE_SECONDS * 1000;
  async function ask(question: Question): Promise<Answer> {
    const start = performance.now();
    const timer = input.kind === "upload" ? undefined : setTimeout(() => ((msLeft = 0), reader.stop()), msLeft);
    try {
      return await reader.ask(question);
    } catch (error) {
      if (error instanceof CapPassed && error.cap === "bytes") return "too large";
      throw error instanceof CapPassed || msLeft <= 0 ? tooSlow() : new PoolError("worker-crashed");
    } finally {
      clearTimeout(timer);
      if (timer) msLeft -= performance.now() - start;
    }
  }

  signal.addEventListener("abort", reader.stop);
  try {
    for (let answer = await ask(input); answer !== "too large";) {
      if ("decode" in answer) answer = await ask({ decoded: await decode(answer.decode, signal) });
      else {
        yield answer;
        if (answer.isLast) return;
        answer = await ask("next");
      }
    }
  } finally {
    signal.removeEventListener("abort", reader.stop);
  }
}

async function lastOf(chunks: AsyncIterable<Chunk>): Promise<Chunk | undefined> {
  let last: Chunk | undefined;
  for await (const chunk of chunks) last = chunk;
  return last;
}
