import pLimit from "p-limit";
import type { Entry } from "../scan/formats/entry";
import { PoolError } from "./pool-error";
import { startThread, type Thread } from "./thread";

export type ReadMessage = (content: Uint8Array, signal: AbortSignal) => Promise<Entry[] | "too-slow">;

export const MAX_MESSAGE_SECONDS = 90;
/** So that one slow attachment does not hold up the other messages. */
const THREADS = 3;
const MAX_WAITING = { messages: 1000, bytes: 256 * 1024 * 1024 };
/** A thread keeps the memory that its largest picture took, so one that is not needed ends. */
const IDLE_MS = 60_000;

type Reader = Thread<Uint8Array, Entry[]>;

/** Parses messages off the main thread, in threads that are started when needed and then kept. */
export function createMessageReader(): ReadMessage {
  const inTurn = pLimit(THREADS);
  const idle = new Map<Reader, NodeJS.Timeout>();
  let waitingBytes = 0;

  function takeThread(): Reader {
    const thread = [...idle.keys()].at(-1) ?? startThread("read", { data: null });
    clearTimeout(idle.get(thread));
    if (!idle.delete(thread)) void thread.ended.then(() => idle.delete(thread));
    return thread;
  }

  async function read(content: Uint8Array): ReturnType<ReadMessage> {
    const thread = takeThread();
    let isLate = false;
    const deadline = setTimeout(() => ((isLate = true), void thread.stop()), MAX_MESSAGE_SECONDS * 1000);
    try {
      const entries = await thread.ask(content);
      idle.set(thread, setTimeout(() => (idle.delete(thread), void thread.stop()), IDLE_MS).unref());
      return entries;
    } catch {
      if (isLate) return "too-slow";
      throw new PoolError("worker-crashed");
    } finally {
      clearTimeout(deadline);
    }
  }

  return async (content, signal) => {
    const isFull = inTurn.pendingCount >= MAX_WAITING.messages || waitingBytes + content.length > MAX_WAITING.bytes;
    if (isFull) throw new PoolError("overloaded");
    waitingBytes += content.length;
    try {
      return await inTurn(() => (signal.throwIfAborted(), read(content)));
    } finally {
      waitingBytes -= content.length;
    }
  };
}
