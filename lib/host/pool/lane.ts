import type { Answerer } from "../../readers/process/questions";
import type { Command, Slice, WholeJob } from "./classify-here";
import { PoolError } from "./pool-error";
import { type JobOptions, type Outcomes, Queue, type Turn } from "./queue";

/** It answers in JSON. */
type Thread = Answerer<Slice | WholeJob | Command, string>;

/** A thread, with what it has been given and not yet answered. */
interface Worker {
  thread: Thread;
  isReady: boolean;
  bulkTurns: number;
  singleTurns: number;
  wholes: number;
}

export interface LaneHooks {
  start(): Thread;
  commandsInForce(): Command[];
  onCrash(cause: Error): void;
  /** A crashed thread's replacement could not load, so the lane is a thread short for good. */
  onLost(cause: Error): void;
}

/** The largest call that the limits allow takes about a second, so a thread that is silent this long is stuck. */
const STUCK_AFTER_MS = 60_000;
/** Short turns are sent ahead, so that a worker need not wait for the next. One that has this many is joined by another. */
const SINGLE_TURNS_AHEAD = 2;

/** The queue of bulk work, and the threads that work it off. A thread that dies is replaced. */
export class Lane {
  readonly queue: Queue;
  private workers: Worker[] = [];
  private readonly underWay = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(
    turnCost: number,
    private readonly hooks: LaneHooks,
  ) {
    this.queue = new Queue(turnCost);
  }

  /** Whether it has single calls. */
  get isHelping(): boolean {
    return this.workers.some(({ singleTurns }) => singleTurns > 0);
  }

  /** Gives each thread's answer. */
  broadcast(command: Command): Promise<string>[] {
    return this.workers.map((worker) => this.ask(worker, command));
  }

  /** Resolves once the new thread has obeyed the commands that are in force. */
  async addThread(): Promise<void> {
    const worker = { thread: this.hooks.start(), isReady: false, bulkTurns: 0, singleTurns: 0, wholes: 0 };
    this.workers.push(worker);
    await Promise.all(this.hooks.commandsInForce().map((command) => this.ask(worker, command)));
    void worker.thread.ended.then((cause) => this.replace(worker, cause));
    worker.isReady = true;
    this.dispatch();
  }

  run(slice: Slice, options: JobOptions): Promise<Outcomes> {
    const outcomes = this.queue.add(slice, options);
    // An idle thread starts at once. Calls are joined only while they would be waiting anyway.
    this.dispatch();
    return outcomes;
  }

  /** Takes a turn of single calls, and says so, if a worker has nothing else to do. */
  help(singles: Queue): boolean {
    if (this.isClosed || this.queue.length > 0) return false;
    // The last worker's core is left to the thread that receives the calls, and judges those that are not taken.
    const worker = this.workers
      .slice(0, -1)
      .find(
        ({ isReady, bulkTurns, singleTurns, wholes }) =>
          isReady && bulkTurns + wholes === 0 && singleTurns < SINGLE_TURNS_AHEAD,
      );
    if (worker) this.work(worker, "singleTurns", singles.take());
    return worker !== undefined;
  }

  /** A message takes no turn, since it may have to wait for the decoder. It goes to the worker with the least to do. */
  async judgeWhole(job: WholeJob): Promise<string> {
    const loadOf = ({ isReady, bulkTurns, wholes }: Worker): number => wholes + 2 * bulkTurns + 100 * Number(!isReady);
    const [worker] = this.workers.toSorted((a, b) => loadOf(a) - loadOf(b));
    if (!worker || this.isClosed) throw new PoolError("worker-crashed");
    // A thread that only waits still answers an empty slice.
    const nothing = { submissions: [], explain: false, generation: job.generation };
    const probe = setInterval(() => this.score(worker, nothing).catch(() => {}), STUCK_AFTER_MS);
    worker.wholes++;
    try {
      return await this.ask(worker, job);
    } catch {
      throw new PoolError("worker-crashed");
    } finally {
      clearInterval(probe);
      worker.wholes--;
    }
  }

  /** Waits for the turns under way: a thread that is stopped inside ONNX Runtime aborts the whole process. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled(this.underWay);
    await Promise.all(this.workers.map(({ thread }) => thread.stop()));
  }

  private ask({ thread }: Worker, question: Slice | WholeJob | Command): Promise<string> {
    const answer = thread.ask(question).finally(() => this.underWay.delete(answer));
    this.underWay.add(answer);
    return answer;
  }

  private dispatch(): void {
    for (const worker of this.isClosed ? [] : this.workers) {
      if (worker.isReady && worker.bulkTurns + worker.singleTurns === 0)
        this.work(worker, "bulkTurns", this.queue.take());
    }
  }

  private work(worker: Worker, kind: "bulkTurns" | "singleTurns", turn?: Turn): void {
    if (!turn) return;
    worker[kind]++;
    void turn(async (slice) => {
      const outcomes = await this.score(worker, slice);
      worker[kind]--;
      this.dispatch();
      return outcomes;
    });
  }

  private async score(worker: Worker, slice: Slice): Promise<Outcomes> {
    const watchdog = setTimeout(worker.thread.stop, STUCK_AFTER_MS);
    const answer = await this.ask(worker, slice).catch(() => null);
    clearTimeout(watchdog);
    if (answer === null) throw new PoolError("worker-crashed");
    return answer.split("\n");
  }

  private replace(worker: Worker, cause: Error): void {
    this.workers = this.workers.filter((other) => other !== worker);
    if (this.isClosed) return;
    this.hooks.onCrash(cause);
    this.addThread().catch((error) => this.isClosed || this.hooks.onLost(error));
  }
}
