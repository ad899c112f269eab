import { getHeapStatistics } from "node:v8";
import { InputError } from "../../core/input/target";
import type { Paste } from "../../core/verdict/paste/read-paste";
import type { Failure } from "../../core/verdict/result";
import type { Decoded, Job } from "../../readers/decode/job";
import { decoder } from "../../readers/document/decoded";
import type { Entry, ReadOptions } from "../../readers/entry";
import { largeInput } from "../../readers/limits";
import { readFiles } from "../../readers/read-file";
import { counted, inChunks } from "../../readers/streams";
import { readWhole, type Whole } from "./whole";

export interface Upload extends ReadOptions {
  name: string;
  content: Uint8Array;
}

export type Input = (Upload & { kind: "upload" }) | Whole;
export type Question = Input | "next" | { decoded: Decoded };
/** In place of a chunk, a reader may ask for something to be decoded, or say that it needs more room than a thread has. */
export type Answer = Chunk | { decode: Job } | "too large";

export interface Chunk {
  entries: Entry[];
  /** Of a paste, whose items are the entries. */
  whole?: Paste["whole"];
  /** Why it is no message or paste that can be judged. */
  refusal?: Failure["error"];
  bytesRead: number;
  isLast: boolean;
  /** What the thread has taken, garbage included. */
  threadBytes: number;
}

let chunks: AsyncGenerator<Entry[]> | undefined;
let bytesRead = 0;

/** A message or a paste is answered whole, and an upload a chunk at a time. Then the reader is free for another. */
async function read(question: Input | "next"): Promise<Omit<Chunk, "bytesRead" | "threadBytes">> {
  if (question !== "next") {
    if (question.kind !== "upload") {
      const { items, whole } = await readWhole(question);
      return { entries: items, whole, isLast: true };
    }
    const { content, name, column, fields } = question;
    bytesRead = 0;
    const bytes = counted(inChunks(content), (length) => (bytesRead += length));
    // A reader has the memory for one document, and one question to the decoder at a time.
    chunks = readFiles([{ name, column, fields, bytes }], { readsAhead: false });
  }
  const { done, value } = await chunks!.next();
  return done ? { entries: [], isLast: true } : { entries: value, isLast: false };
}

async function chunkOf(question: Input | "next"): Promise<Chunk> {
  const chunk = await read(question).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return { entries: [], refusal: { code: error.code, message: error.message }, isLast: true };
  });
  const { total_heap_size: heap, external_memory: buffers } = getHeapStatistics();
  return { ...chunk, bytesRead, threadBytes: heap + buffers };
}

/** Makes this thread or process one of the server's readers, and gives the function that answers its questions. */
export function becomeReader({ hasRoom }: { hasRoom: boolean }): (question: Question) => Promise<Answer> {
  let reply: { resolve(answer: Answer): void; reject(error: unknown): void };
  let resume: (decoded: Decoded) => void;
  decoder.decode = (job) =>
    new Promise((resolve) => {
      resume = resolve;
      reply.resolve({ decode: job });
    });
  if (!hasRoom) largeInput.onFound = () => reply.resolve("too large");

  return (question) =>
    new Promise((resolve, reject) => {
      reply = { resolve, reject };
      if (question !== "next" && "decoded" in question) return resume(question.decoded);
      // By the time that it is read, another question may be the one that waits.
      chunkOf(question).then(
        (chunk) => reply.resolve(chunk),
        (error) => reply.reject(error),
      );
    });
}
