import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { MessageChannel } from "node:worker_threads";

/** Long enough for the turn that is under way to end. */
const DELAY_MS = 1000;

/**
 * Shared memory is freed once every thread has collected its own handle on it. V8 does not count it, so an idle thread
 * never would, and each reload of a feed would leave a copy behind.
 */
export function freeSharedMemory(): void {
  setFlagsFromString("--expose-gc");
  setTimeout(runInNewContext("gc"), DELAY_MS).unref();
}

/** Frees all the memory behind a view now, and not at some later collection: a closed port drops what it was sent. */
export function freeBuffer({ buffer }: Uint8Array): void {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(buffer, [buffer as ArrayBuffer]);
  port2.close();
}
