import type { Policy } from "../../core/policy/policy";
import { freeSharedMemory } from "./free-memory";
import type { LaneHooks } from "./lane";
import type { Answerer } from "../../readers/process/questions";
import { startThread } from "./thread";

export interface PolicyHooks extends Pick<LaneHooks, "onCrash" | "onLost"> {
  onChange(policy: Policy): void;
  onWarning(warning: string): void;
}

/** Reads and watches a policy in a thread of its own, once for all workers. Resolves once it has loaded, to its stop. */
export async function sharePolicy(path: string, hooks: PolicyHooks): Promise<() => Promise<void>> {
  let thread: Answerer<"next", Policy>;
  let isStopped = false;

  async function receive(): Promise<void> {
    hooks.onChange(await thread.ask("next"));
    freeSharedMemory();
  }

  async function start(): Promise<void> {
    thread = startThread("policy", { data: path, onWarning: hooks.onWarning });
    await receive();
    follow().catch(async (cause: Error) => {
      if (isStopped) return;
      hooks.onCrash(cause);
      await start().catch((error: Error) => isStopped || hooks.onLost(error));
    });
  }

  async function follow(): Promise<never> {
    for (;;) await receive();
  }

  await start();
  return () => {
    isStopped = true;
    return thread.stop();
  };
}
