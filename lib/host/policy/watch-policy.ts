import type { Policy } from "../../core/policy/policy";
import { watchFiles } from "../watch-files";
import { loadPolicy } from "./policy-file";

export interface WatchedPolicy {
  /** The last policy that loaded whole. */
  readonly current: Policy;
  close(): void;
}

/** Loads a policy, or rejects, and loads it again whenever it or one of its feeds changes. */
export async function watchPolicy(
  path: string,
  { intervalMs = 500, warn = console.error, onChange = (): void => {} } = {},
): Promise<WatchedPolicy> {
  const watched = {} as { current: Policy; close(): void };
  [watched.current, watched.close] = await watchFiles((beforeReading) => loadPolicy(path, { beforeReading, warn }), {
    intervalMs,
    onChange(policy) {
      watched.current = policy;
      onChange();
    },
    onFault: ({ message }) => warn(`${message}\nThe previous policy stays in force.`),
  });
  return watched;
}
