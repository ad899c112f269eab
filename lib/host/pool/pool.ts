import type { Submission } from "../../core/input/target";
import { type ClassifierOptions, readBundles } from "../../core/verdict/classifier";
import type { Failure, Result } from "../../core/verdict/result";
import type { Start } from "./classify-thread";
import { costOf } from "./cost";
import { type Description, Lane, type LaneHooks } from "./lane";
import { PoolError } from "./pool-error";
import type { Terms } from "./queue";
import { sharePolicy } from "./shared-policy";
import { startThread } from "./thread";

export interface PoolOptions extends Omit<LaneHooks, "start"> {
  classifier: Omit<ClassifierOptions, "warn">;
  /** Threads for bulk work. Single calls have one more. */
  workers: number;
  /** Leaves that one out. */
  isBulkOnly?: boolean;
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
const TURN_COST: Record<LaneName, number> = { single: 64, bulk: 500 };
/** A GPU gains only from batches of hundreds, and a turn is spread over some twenty lengths. */
const GPU_TURN_COST = 4000;
/** Room for a turn's garbage, and no more. */
const YOUNG_MEGABYTES: Record<LaneName, number> = { single: 24, bulk: 48 };

/** The classifier, in worker threads. Single calls have a lane of their own, so bulk work never holds them up. */
export async function startPool({ classifier, workers, isBulkOnly, queueSize, ...hooks }: PoolOptions): Promise<Pool> {
  const bundles = await readBundles(classifier);
  const laneOf = (name: LaneName): Lane => {
    // A GPU takes longer to start on one text than a CPU takes to finish it.
    const data: Start = { bundles, isBulk: name === "bulk", device: name === "bulk" ? classifier.device : "cpu" };
    const limits = { maxYoungGenerationSizeMb: YOUNG_MEGABYTES[name] };
    return new Lane(TURN_COST[name], { ...hooks, start: () => startThread("classify", { data, limits }) });
  };
  const [single, bulk] = [laneOf("single"), laneOf("bulk")];
  const onChange = (policy: unknown): void => [single, bulk].forEach((lane) => lane.tell(policy));
  const sharing = classifier.policy ? sharePolicy(classifier.policy, { ...hooks, onChange }) : undefined;
  const stopSharing = async (): Promise<void> => (await sharing?.catch(() => {}))?.();
  const close = async (): Promise<void> => void (await Promise.all([single.close(), bulk.close(), stopSharing()]));
  // One caller's large batch is no reason to refuse a small one, which will pass it.
  const assertRoom = ({ queue } = bulk, cost = TURN_COST.bulk): void => {
    if (queue.size >= queueSize && queue.aheadOf(cost) >= queueSize) throw new PoolError("overloaded");
  };

  const loading = Array.from({ length: workers }, () => bulk.addThread());
  const [[description]] = await Promise.all([Promise.all(loading), isBulkOnly || single.addThread(), sharing]).catch(
    (error) => close().then(() => Promise.reject(error)),
  );
  if (description.device === "cuda") bulk.queue.turnCost = GPU_TURN_COST;

  return {
    ...description,
    async classify(submissions, { explain = false, isAdmitted, ...terms } = {}) {
      const cost = submissions.reduce((sum, submission) => sum + costOf(submission, explain), 0);
      const isSingle = !isBulkOnly && submissions.length === 1 && cost <= TURN_COST.single;
      // Where one thread cannot keep up with the single calls, idle workers help.
      const overflows = single.queue.size >= TURN_COST.single && bulk.hasIdleThread && description.device === "cpu";
      const lane = isSingle && !overflows ? single : bulk;
      if (!isAdmitted) assertRoom(lane, cost);
      return lane.run({ submissions, explain }, terms);
    },
    assertRoom,
    queueSizes: () => ({ single: single.queue.size, bulk: bulk.queue.size }),
    close,
  };
}
