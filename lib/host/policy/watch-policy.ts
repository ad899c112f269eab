import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Policy } from "../../core/policy/policy";
import { loadPolicy } from "./policy-file";

export interface WatchedPolicy {
  /** The last policy that loaded whole. */
  readonly current: Policy;
  close(): void;
}

/**
 * Loads a policy, or rejects, and loads it again whenever it or one of its feeds changes.
 * It polls, because change events get lost when an editor replaces the file or a container mounts it.
 */
export async function watchPolicy(
  path: string,
  { intervalMs = 500, warn = console.error, onChange = (): void => {} } = {},
): Promise<WatchedPolicy> {
  // The files of the last attempt, failed or not, so that a missing feed is picked up once it appears.
  const stampsWhenRead = new Map<string, string>();
  const beforeReading = async (file: string): Promise<void> => void stampsWhenRead.set(file, await stampOf(file));
  const load = (): Promise<Policy> => {
    stampsWhenRead.clear();
    return loadPolicy(path, { beforeReading, warn });
  };

  let closed = false;
  const watched = { current: await load(), close: (): void => void (closed = true) };

  async function poll(): Promise<void> {
    let previous = "";
    while (!closed) {
      const stamps = (await Promise.all([...stampsWhenRead.keys()].map(stampOf))).join();
      // A file that still differs from the last look is being written.
      if (stamps === previous && stamps !== [...stampsWhenRead.values()].join()) {
        try {
          watched.current = await load();
          onChange();
        } catch (error) {
          warn(`${(error as Error).message}\nThe previous policy stays in force.`);
        }
      }
      previous = stamps;
      await sleep(intervalMs, undefined, { ref: false });
    }
  }
  void poll();
  return watched;
}

function stampOf(file: string): Promise<string> {
  return stat(file).then(
    ({ ino, size, ctimeMs }) => `${ino}:${size}:${ctimeMs}`,
    () => "missing",
  );
}
