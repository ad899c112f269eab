import { getHeapStatistics } from "node:v8";
import { InputError } from "../../core/input/target";
import { type Paste, readPaste } from "../../core/verdict/paste/read-paste";
import type { Failure } from "../../core/verdict/result";
import type { Entry, ReadOptions } from "../../readers/entry";
import { readOneMessage } from "../../readers/mail/one-message";
import { readPastedText } from "../../readers/pasted-text";
import { readFiles } from "../../readers/read-file";
import { counted, inChunks, textOf } from "../../readers/streams";
import { answerQuestions, yieldToOthers } from "./thread";

export interface Upload extends ReadOptions {
  name: string;
  content: Uint8Array;
}

export type Question = { message: Uint8Array } | { paste: Uint8Array } | { upload: Upload } | "next";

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

/** A message or a paste is answered whole, and an upload a chunk at a time. Then the thread is free for another. */
async function read(question: Question): Promise<Omit<Chunk, "bytesRead" | "threadBytes">> {
  if (question !== "next") {
    if ("message" in question) return { entries: [await readOneMessage(question.message)], isLast: true };
    if ("paste" in question) {
      const { items, whole } = await readPaste(textOf(Buffer.from(question.paste)), readPastedText);
      return { entries: items, whole, isLast: true };
    }
    const { content, ...file } = question.upload;
    bytesRead = 0;
    chunks = readFiles([{ ...file, bytes: counted(inChunks(content), (length) => (bytesRead += length)) }]);
  }
  const { done, value } = await chunks!.next();
  return done ? { entries: [], isLast: true } : { entries: value, isLast: false };
}

yieldToOthers();
answerQuestions(async (question: Question): Promise<Chunk> => {
  const chunk = await read(question).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return { entries: [], refusal: { code: error.code, message: error.message }, isLast: true };
  });
  const { total_heap_size: heap, external_memory: buffers } = getHeapStatistics();
  return { ...chunk, bytesRead, threadBytes: heap + buffers };
});
