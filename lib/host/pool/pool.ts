import pLimit from "p-limit";
import { type Bundles, type Classifier, describeModels } from "../../core";
import type { Card } from "../../core/engine/card";
import type { Submission } from "../../core/input/target";
import { Policy } from "../../core/policy/policy";
import type { Classify, ClassifyOptions } from "../../core/verdict/classify-urls";
import type { Detectors } from "../../core/verdict/judge-document";
import type { Failure, Result } from "../../core/verdict/result";
import { type Decoded, failureOf, type Job } from "../../readers/decode/job";
import { decode } from "../../readers/process/decoder";
import { type Lease, type LiveModels, type ReloadHooks, using, watchModels } from "../live-models";
import type { ClassifierOptions } from "../load-classifier";
import type { Command, Opening } from "./classify-here";
import { costOf } from "./cost";
import { freeSharedMemory } from "./free-memory";
import { Lane, type LaneHooks } from "./lane";
import { PoolError } from "./pool-error";
import type { JobOptions, Outcomes } from "./queue";
import { sharePolicy } from "./shared-policy";
import { SINGLE_TURN_COST, SingleLane } from "./single-lane";
import { startThread } from "./thread";
import type { Whole } from "./whole";

export interface PoolOptions extends Pick<LaneHooks, "onCrash" | "onLost">, Pick<ReloadHooks, "onReload"> {
  classifier: Omit<ClassifierOptions, "warn">;
  /** Threads for bulk work and messages. */
  workers: number;
  /** Loads no models on this thread, where single calls are judged. */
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
  /** The same, for a reply that only passes them on. */
  classifyToJson(submissions: Submission[], options?: CallOptions & ClassifyOptions): Promise<Outcomes>;
  /** The JSON of a small message's or paste's result or refusal. Empty where it unpacks to too much for a worker. */
  judgeWhole(whole: Whole, options?: Pick<CallOptions, "signal">): Promise<string>;
  /** Throws where bulk work would be refused now. */
  assertRoom(): void;
  queueSizes(): Record<LaneName, number>;
  close(): Promise<void>;
}

type LaneName = "single" | "bulk";

/** Large, so that texts of like length fill a batch. */
const TURN_COST = 500;
/** A GPU gains only from batches of hundreds, and a turn is spread over some twenty lengths. */
const GPU_TURN_COST = 4000;
/** Room for a turn's garbage, and no more. */
const LIMITS = { maxYoungGenerationSizeMb: 48 };
/** For each worker, so that those which wait for the decoder do not hold up the others. */
const WHOLES_AT_ONCE = 3;
const MAX_WAITING_WHOLES = 1000;

/** The classifier on every core. Single calls have a lane of their own, so bulk work never holds them up. */
export async function startPool({ classifier, workers, isBulkOnly, queueSize, ...hooks }: PoolOptions): Promise<Pool> {
  const opened = new Map<number, Command>();
  let policy: Policy | undefined;
  const commandsInForce = (): Command[] => [...(policy ? [{ policy }] : []), ...opened.values()];
  const onQuestion = (job: Job): Promise<Decoded> =>
    decode(job).catch((error) => ({ contents: [failureOf(error)], seconds: 0 }));
  const bulk = new Lane(TURN_COST, {
    ...hooks,
    commandsInForce,
    start: () => startThread("classify", { data: classifier.device, limits: LIMITS, onQuestion }),
  });
  const single = new SingleLane();
  const obeyHere = (command: Command): Promise<string>[] => (isBulkOnly ? [] : [single.models.answer(command)]);
  const broadcast = async <Answer>(command: Command): Promise<Answer[]> =>
    (await Promise.all([...bulk.broadcast(command), ...obeyHere(command)])).map((answer) => JSON.parse(answer));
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
      bulk.queue.turnCost = device === "cuda" ? GPU_TURN_COST : TURN_COST;
      single.helpers = device === "cpu" ? bulk : undefined;
      const cards = { link: bundles.link.card, request: bundles.request.card };
      return { number, models: describeModels(bundles), cards, device, messageModel: bundles.message, close };
    } catch (error) {
      await close();
      throw error;
    }
  }

  await Promise.all(Array.from({ length: workers }, () => bulk.addThread()));
  const onChange = (sent: Policy): void => void notify({ policy: (policy = Policy.from(sent)) });
  const sharing = classifier.policy ? sharePolicy(classifier.policy, { ...hooks, onChange }) : undefined;
  const watching = watchModels(classifier, open, { warn: hooks.onWarning, onReload: hooks.onReload });
  async function close(): Promise<void> {
    const [stopSharing, models] = await Promise.all([sharing?.catch(() => {}), watching.catch(() => {})]);
    await models?.close();
    await Promise.all([bulk.close(), stopSharing?.()]);
  }
  const [models] = await Promise.all([watching, sharing]).catch((error) => close().then(() => Promise.reject(error)));

  // One caller's large batch is no reason to refuse a small one, which will pass it.
  const assertRoom = ({ queue }: Lane | SingleLane = bulk, cost = TURN_COST): void => {
    if (queue.size >= queueSize && queue.aheadOf(cost) >= queueSize) throw new PoolError("overloaded");
  };

  function run(
    generation: number,
    submissions: Submission[],
    explain = false,
    options: CallOptions,
  ): Promise<Outcomes> {
    const cost = submissions.reduce((sum, submission) => sum + costOf(submission, explain), 0);
    const lane = !isBulkOnly && submissions.length === 1 && cost <= SINGLE_TURN_COST ? single : bulk;
    if (!options.isAdmitted) assertRoom(lane, cost);
    return lane.run({ submissions, explain, generation }, options);
  }
  const parsed = (outcomes: Outcomes): (Result | Failure)[] => outcomes.map((outcome) => JSON.parse(outcome));
  const classifyToJson: Pool["classifyToJson"] = (submissions, options = {}) =>
    using(models.acquire(), ({ number }) => run(number, submissions, options.explain, options));

  function acquire(options: CallOptions = {}): Lease<Detectors> {
    const { opened, release } = models.acquire();
    const classify: Classify = async (submissions, how) =>
      parsed(await run(opened.number, submissions, how?.explain, options));
    return { opened: { classify, messageModel: opened.messageModel, policy }, release };
  }

  // Apart, so that a person at the page never waits behind a mail server.
  const places = { message: pLimit(WHOLES_AT_ONCE * workers), paste: pLimit(workers) };
  async function judgeWhole({ explain = false, ...whole }: Whole, { signal }: CallOptions = {}): Promise<string> {
    if (places[whole.kind].pendingCount >= MAX_WAITING_WHOLES) throw new PoolError("overloaded");
    return places[whole.kind](() => {
      if (signal?.aborted) throw signal.reason;
      return using(models.acquire(), ({ number }) => bulk.judgeWhole({ ...whole, explain, generation: number }));
    });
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
    classify: (submissions, options) => classifyToJson(submissions, options).then(parsed),
    classifyToJson,
    judgeWhole,
    assertRoom,
    queueSizes: () => ({ single: single.queue.size, bulk: bulk.queue.size }),
    close,
  };
}
