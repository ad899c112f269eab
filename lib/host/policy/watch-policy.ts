import { basename } from "node:path";
import { Policy } from "../../core/policy/policy";
import { watchFiles } from "../watch-files";
import { Feeds } from "./feeds";
import { loadPolicy } from "./policy-file";

export interface WatchedPolicy {
  /** The last policy that loaded. */
  readonly current: Policy;
  close(): void;
}

/** Loads a policy, or rejects, and loads it again whenever it or one of its feeds changes. */
export async function watchPolicy(
  path: string,
  { intervalMs = 500, warn = console.error, onChange = (): void => {} } = {},
): Promise<WatchedPolicy> {
  const watched = {} as { current: Policy; close(): void };
  const feeds = new Feeds(path, warn);
  function replace(policy: Policy): void {
    watched.current = policy;
    onChange();
  }
  [watched.current, watched.close] = await watchFiles(
    (beforeReading) => loadPolicy(path, feeds, { beforeReading, warn }),
    {
      intervalMs,
      onChange: replace,
      onFault({ message }) {
        warn(`${message}\nThe previous policy stays in force.`);
        // Health is open to all, and a parser's message may quote the file.
        replace(new Policy({ ...watched.current.data, fault: `${basename(path)} cannot be used. The log says why.` }));
      },
    },
  );
  return watched;
}
