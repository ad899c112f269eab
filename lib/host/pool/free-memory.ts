import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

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
