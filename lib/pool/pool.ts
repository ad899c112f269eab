import type { Submission } from "../input/target";
import type { ClassifierOptions } from "../verdict/classifier";
import type { Failure, Result } from "../verdict/result";
import { costOf } from "./cost";
import { type Description, Lane, type LaneHooks } from "./lane";
import { PoolError } from "./pool-error";
import { startThread } from "./thread";

export interface PoolOptions extends Omit<LaneHooks, "start"> {
  classifier: Omit<ClassifierOptions, "warn">;
  /** Threads for bulk work. Single calls have one more. */
  workers: number;
  /** The cost that may wait in each lane. */
  queueSize: number;
  onWarning(warning: string): void;
}

export interface CallOptions {
  explain?: boolean;
  /** Drops what is left of the call from the queue. */
  signal?: AbortSignal;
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
  const assertRoom = (lane = bulk): void => {
    if (lane.queue.size >= queueSize) throw new PoolError("overloaded");
  };

  const loading = [single.addThread(), ...Array.from({ length: workers }, () => bulk.addThread())];
  const [description] = await Promise.all(loading).catch((error) => close().then(() => Promise.reject(error)));

  return {
    ...description,
    async classify(submissions, { explain = false, signal, isAdmitted } = {}) {
      const isQuick = submissions.length === 1 && costOf(submissions[0], explain) <= TURN_COST.single;
      const lane = isQuick ? single : bulk;
      if (!isAdmitted) assertRoom(lane);
      return lane.run({ submissions, explain }, signal);
    },
    assertRoom,
    queueSizes: () => ({ single: single.queue.size, bulk: bulk.queue.size }),
    close,
  };
}
