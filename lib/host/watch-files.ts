import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

/** To be called with each file, before it is read. */
export type BeforeReading = (path: string) => Promise<void>;

export interface WatchHooks<T> {
  onChange(value: T): void | Promise<void>;
  /** Gets what `read` or `onChange` throws. They are tried again at the next change. */
  onFault(error: Error): void;
  intervalMs?: number;
}

/**
 * Reads some files, or rejects, and reads them again whenever one changes. It polls, because change events get lost when
 * an editor replaces a file or a container mounts it.
 */
export async function watchFiles<T>(
  read: (beforeReading: BeforeReading) => Promise<T>,
  { onChange, onFault, intervalMs = 500 }: WatchHooks<T>,
): Promise<[first: T, stop: () => void]> {
  // The files of the last attempt, failed or not, so that a missing one is picked up once it appears.
  const stampsWhenRead = new Map<string, string>();
  function readAll(): Promise<T> {
    stampsWhenRead.clear();
    return read(async (path) => void stampsWhenRead.set(path, await stampOf(path)));
  }

  let isStopped = false;
  async function poll(): Promise<void> {
    for (let previous = ""; !isStopped; await sleep(intervalMs, undefined, { ref: false })) {
      const stamps = (await Promise.all([...stampsWhenRead.keys()].map(stampOf))).join();
      // A file that still differs from the last look is being written.
      if (stamps === previous && stamps !== [...stampsWhenRead.values()].join()) {
        await readAll().then(onChange).catch(onFault);
      }
      previous = stamps;
    }
  }
  return readAll().then((first) => (void poll(), [first, () => void (isStopped = true)]));
}

/** Changes whenever the file does. */
export function stampOf(path: string): Promise<string> {
  return stat(path).then(
    ({ ino, size, ctimeMs }) => `${ino}:${size}:${ctimeMs}`,
    () => "missing",
  );
}
