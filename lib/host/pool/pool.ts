import { type Bundles, type Classifier, describeModels } from "../../core";
import type { Card } from "../../core/engine/card";
import type { Submission } from "../../core/input/target";
import { Policy } from "../../core/policy/policy";
import type { Classify, ClassifyOptions } from "../../core/verdict/classify-urls";
import type { Detectors } from "../../core/verdict/judge-document";
import type { Failure, Result } from "../../core/verdict/result";
import { type Lease, type LiveModels, type ReloadHooks, using, watchModels } from "../live-models";
import type { ClassifierOptions } from "../load-classifier";
import type { Command, Opening, Start } from "./classify-thread";
import { costOf } from "./cost";
import { freeSharedMemory } from "./free-memory";
import { Lane, type LaneHooks } from "./lane";
import { PoolError } from "./pool-error";
import type { JobOptions } from "./queue";
import { sharePolicy } from "./shared-policy";
import { startThread } from "./thread";

export interface PoolOptions extends Pick<LaneHooks, "onCrash" | "onLost">, Pick<ReloadHooks, "onReload"> {
  classifier: Omit<ClassifierOptions, "warn">;
  /** Threads for bulk work. Single calls have one more. */
  workers: number;
  /** Leaves that one out. */
  isBulkOnly?: boolean;
  /** The cost that a call may find ahead of it in its lane. */
  queueSize: number;
  onWarning(warning: string): void;
}

export interface CallOptions extends JobOptions {
  /** For the later parts of work that was let in as a whole. */
  isAdmitted?: boolean;
}

/** One set of models, open in every thread. */
interface Generation extends Pick<Classifier, "models" | "device" | "messageModel" | "close"> {
  number: number;
  cards: Record<"link" | "request", Card>;
}

export interface Pool extends Pick<Generation, "models" | "cards" | "device">, Pick<LiveModels<unknown>, "faults"> {
  readonly policy?: Policy;
  /** The models that are current, for all the steps of one call. */
  acquire(options?: CallOptions): Lease<Detectors>;
  classify(submissions: Submission[], options?: CallOptions & ClassifyOptions): Promise<(Result | Failure)[]>;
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
  const opened = new Map<number, Command>();
  let policy: Policy | undefined;
  const commandsInForce = (): Command[] => [...(policy ? [{ policy }] : []), ...opened.values()];
  const laneOf = (name: LaneName): Lane => {
    // A GPU takes longer to start on one text than a CPU takes to finish it.
    const data: Start = { isBulk: name === "bulk", device: name === "bulk" ? classifier.device : "cpu" };
    const limits = { maxYoungGenerationSizeMb: YOUNG_MEGABYTES[name] };
    return new Lane(TURN_COST[name], {
      ...hooks,
      commandsInForce,
      start: () => startThread("classify", { data, limits }),
    });
  };
  const [single, bulk] = [laneOf("single"), laneOf("bulk")];
  const broadcast = async <Answer>(command: Command): Promise<Answer[]> =>
    (await Promise.all([bulk, single].map((lane) => lane.broadcast<Answer>(command)))).flat();
  /** A thread that dies meanwhile is replaced by one that gets the commands in force. */
  const notify = (command: Command): Promise<unknown> => broadcast(command).catch(() => {});

  let lastNumber = 0;
  async function open(bundles: Bundles): Promise<Generation> {
    const number = ++lastNumber;
    async function close(): Promise<void> {
      opened.delete(number);
      await notify({ close: number });
      freeSharedMemory();
    }
    try {
      opened.set(number, { open: number, bundles });
      const [{ device }] = (await broadcast<Opening>(opened.get(number)!)).map((opening) => {
        if ("fault" in opening) throw new Error(opening.fault);
        return opening;
      });
      bulk.queue.turnCost = device === "cuda" ? GPU_TURN_COST : TURN_COST.bulk;
      const cards = { link: bundles.link.card, request: bundles.request.card };
      return { number, models: describeModels(bundles), cards, device, messageModel: bundles.message, close };
    } catch (error) {
      await close();
      throw error;
    }
  }

  await Promise.all([...Array.from({ length: workers }, () => bulk.addThread()), isBulkOnly || single.addThread()]);
  const onChange = (sent: Policy): void => void notify({ policy: (policy = Policy.from(sent)) });
  const sharing = classifier.policy ? sharePolicy(classifier.policy, { ...hooks, onChange }) : undefined;
  const watching = watchModels(classifier, open, { warn: hooks.onWarning, onReload: hooks.onReload });
  async function close(): Promise<void> {
    const [stopSharing, models] = await Promise.all([sharing?.catch(() => {}), watching.catch(() => {})]);
    await models?.close();
    await Promise.all([single.close(), bulk.close(), stopSharing?.()]);
  }
  const [models] = await Promise.all([watching, sharing]).catch((error) => close().then(() => Promise.reject(error)));

  // One caller's large batch is no reason to refuse a small one, which will pass it.
  const assertRoom = ({ queue } = bulk, cost = TURN_COST.bulk): void => {
    if (queue.size >= queueSize && queue.aheadOf(cost) >= queueSize) throw new PoolError("overloaded");
  };

  function acquire(options: CallOptions = {}): Lease<Detectors> {
    const {
      opened: { number: generation, device, messageModel },
      release,
    } = models.acquire();
    const classify: Classify = async (submissions, { explain = false } = {}) => {
      const cost = submissions.reduce((sum, submission) => sum + costOf(submission, explain), 0);
      const isSingle = !isBulkOnly && submissions.length === 1 && cost <= TURN_COST.single;
      // Where one thread cannot keep up with the single calls, idle workers help.
      const overflows = single.queue.size >= TURN_COST.single && bulk.hasIdleThread && device === "cpu";
      const lane = isSingle && !overflows ? single : bulk;
      if (!options.isAdmitted) assertRoom(lane, cost);
      return lane.run({ submissions, explain, generation }, options);
    };
    return { opened: { classify, messageModel, policy }, release };
  }

  return {
    get models() {
      return models.current.models;
    },
    get cards() {
      return models.current.cards;
    },
    get device() {
      return models.current.device;
    },
    get policy() {
      return policy;
    },
    faults: models.faults,
    acquire,
    classify: (submissions, options) => using(acquire(options), ({ classify }) => classify(submissions, options)),
    assertRoom,
    queueSizes: () => ({ single: single.queue.size, bulk: bulk.queue.size }),
    close,
  };
}
