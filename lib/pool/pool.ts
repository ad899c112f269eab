import type { Submission } from "../input/target";
import type { ClassifierOptions } from "../verdict/classifier";
import type { Failure, Result } from "../verdict/result";
import { costOf } from "./cost";
import { type Description, Lane, type LaneHooks } from "./lane";
import { PoolError } from "./pool-error";
import type { Terms } from "./queue";
import { startThread } from "./thread";

export interface PoolOptions extends Omit<LaneHooks, "start"> {
  classifier: Omit<ClassifierOptions, "warn">;
  /** Threads for bulk work. Single calls have one more. */
  workers: number;
  /** The cost that a call may find ahead of it in its lane. */
  queueSize: number;
  onWarning(warning: string): void;
}

export interface CallOptions extends Terms {
  explain?: boolean;
  /** For the later parts of work that was let in as a whole. */
  isAdmitted?: boolean;
}

export interface Pool extends Description {
  classify(submissions: Submission[], options?: CallOptions): Promise<(Result | Failure)[]>;
  /** Throws where bulk work would be refused now. */
  assertRoom(): void;
  queueSizes(): Record<LaneName, number>;
  close(): Promise<void>;
}

type LaneName = "single" | "bulk";

/** Bulk turns are large, so that texts of like length fill a batch. Single turns are short, for latency. */
const TURN_COST: Record<LaneName, number> = { single: 64, bulk: 250 };
/** Half of V8's default, to bound the garbage that each thread holds. */
const LIMITS = { maxYoungGenerationSizeMb: 24 };

/** The classifier, in worker threads. Single calls have a lane of their own, so bulk work never holds them up. */
export async function startPool({ classifier, workers, queueSize, onWarning, ...hooks }: PoolOptions): Promise<Pool> {
  const laneOf = (name: LaneName): Lane =>
    new Lane(TURN_COST[name], {
      ...hooks,
      // Every thread reads the policy for itself, and one report of its faults is enough.
      start: () =>
        startThread("classify", {
          data: { ...classifier, isBulk: name === "bulk" },
          limits: LIMITS,
          ...(name === "single" && { onWarning }),
        }),
    });
  const [single, bulk] = [laneOf("single"), laneOf("bulk")];
  const close = async (): Promise<void> => void (await Promise.all([single.close(), bulk.close()]));
  // One caller's large batch is no reason to refuse a small one, which will pass it.
  const assertRoom = ({ queue } = bulk, cost = TURN_COST.bulk): void => {
    if (queue.size >= queueSize && queue.aheadOf(cost) >= queueSize) throw new PoolError("overloaded");
  };

  const loading = [single.addThread(), ...Array.from({ length: workers }, () => bulk.addThread())];
  const [description] = await Promise.all(loading).catch((error) => close().then(() => Promise.reject(error)));

  return {
    ...description,
    async classify(submissions, { explain = false, isAdmitted, ...terms } = {}) {
      const cost = submissions.reduce((sum, submission) => sum + costOf(submission, explain), 0);
      const lane = submissions.length === 1 && cost <= TURN_COST.single ? single : bulk;
      if (!isAdmitted) assertRoom(lane, cost);
      return lane.run({ submissions, explain }, terms);
    },
    assertRoom,
    queueSizes: () => ({ single: single.queue.size, bulk: bulk.queue.size }),
    close,
  };
}
