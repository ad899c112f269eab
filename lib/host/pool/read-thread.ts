import { getHeapStatistics } from "node:v8";
import type { Entry, ReadOptions } from "../../readers/entry";
import { readOneMessage } from "../../readers/mail/one-message";
import { readFiles } from "../../readers/read-file";
import { counted, inChunks } from "../../readers/streams";
import { answerQuestions, yieldToOthers } from "./thread";

export interface Upload extends ReadOptions {
  name: string;
  content: Uint8Array;
}

export type Question = { message: Uint8Array } | { upload: Upload } | "next";

export interface Stretch {
  entries: Entry[];
  bytesRead: number;
  isLast: boolean;
  /** What the thread has taken, garbage included. */
  threadBytes: number;
}

let stretches: AsyncGenerator<Entry[]> | undefined;
let bytesRead = 0;

/** A message is answered whole, and an upload a stretch at a time. Then the thread is free for another. */
async function read(question: Question): Promise<Pick<Stretch, "entries" | "isLast">> {
  if (question !== "next") {
    if ("message" in question) return { entries: await readOneMessage(question.message), isLast: true };
    const { content, ...file } = question.upload;
    bytesRead = 0;
    stretches = readFiles([{ ...file, bytes: counted(inChunks(content), (length) => (bytesRead += length)) }]);
  }
  const { done, value } = await stretches!.next();
  return done ? { entries: [], isLast: true } : { entries: value, isLast: false };
}

yieldToOthers();
answerQuestions(async (question: Question): Promise<Stretch> => {
  const stretch = await read(question);
  const { total_heap_size: heap, external_memory: buffers } = getHeapStatistics();
  return { ...stretch, bytesRead, threadBytes: heap + buffers };
});
