import type { Command, Slice, WholeJob } from "./classify-here";
import { PoolError } from "./pool-error";
import type { Answerer } from "../../readers/process/questions";
import { type JobOptions, type Outcomes, Queue } from "./queue";

/** It answers in JSON. */
type Worker = Answerer<Slice | WholeJob | Command, string>;

export interface LaneHooks {
  start(): Worker;
  commandsInForce(): Command[];
  onCrash(cause: Error): void;
  /** A crashed thread's replacement could not load, so the lane is a thread short for good. */
  onLost(cause: Error): void;
}

/** The largest call that the limits allow takes about a second, so a thread that is silent this long is stuck. */
const STUCK_AFTER_MS = 60_000;

/** A queue of bulk work, and the threads that work it off. A thread that dies is replaced. */
export class Lane {
  readonly queue: Queue;
  /** With the messages that each is reading. */
  private readonly threads = new Map<Worker, number>();
  private readonly idle = new Set<Worker>();
  private readonly underWay = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(
    turnCost: number,
    private readonly hooks: LaneHooks,
  ) {
    this.queue = new Queue(turnCost);
  }

  /** Gives each thread's answer. */
  broadcast(command: Command): Promise<string>[] {
    return [...this.threads.keys()].map((thread) => this.ask(thread, command));
  }

  /** Resolves once the new thread has obeyed the commands that are in force. */
  async addThread(): Promise<void> {
    const thread = this.hooks.start();
    this.threads.set(thread, 0);
    await Promise.all(this.hooks.commandsInForce().map((command) => this.ask(thread, command)));
    void thread.ended.then((cause) => this.replace(thread, cause));
    this.idle.add(thread);
    this.dispatch();
  }

  run(slice: Slice, options: JobOptions): Promise<Outcomes> {
    const outcomes = this.queue.add(slice, options);
    // An idle thread starts at once. Calls are joined only while they would be waiting anyway.
    this.dispatch();
    return outcomes;
  }

  /** Gives each idle thread a turn of a queue: the lane's own, or that of one which cannot keep up. */
  dispatch(queue = this.queue): void {
    for (const thread of this.idle) {
      const turn = !this.isClosed && queue.take();
      if (!turn) return;
      this.idle.delete(thread);
      void turn((slice) => this.score(thread, slice));
    }
  }

  /** A message takes no turn, since it may have to wait for the decoder. It goes to the thread with the least to do. */
  async judgeWhole(job: WholeJob): Promise<string> {
    const loadOf = (thread: Worker): number => this.threads.get(thread)! + (this.idle.has(thread) ? 0 : 1);
    const [thread] = [...this.threads.keys()].sort((a, b) => loadOf(a) - loadOf(b));
    if (!thread || this.isClosed) throw new PoolError("worker-crashed");
    const count = (more: number): unknown =>
      this.threads.has(thread) && this.threads.set(thread, this.threads.get(thread)! + more);
    // A thread that only waits still answers an empty slice.
    const probe = setInterval(() => this.watched(thread, { ...job, submissions: [] }).catch(() => {}), STUCK_AFTER_MS);
    count(1);
    try {
      return await this.ask(thread, job);
    } catch {
      throw new PoolError("worker-crashed");
    } finally {
      clearInterval(probe);
      count(-1);
    }
  }

  /** Waits for the turns under way: a thread that is stopped inside ONNX Runtime aborts the whole process. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled(this.underWay);
    await Promise.all([...this.threads.keys()].map((thread) => thread.stop()));
  }

  private ask(thread: Worker, question: Slice | WholeJob | Command): Promise<string> {
    const answer = thread.ask(question).finally(() => this.underWay.delete(answer));
    this.underWay.add(answer);
    return answer;
  }

  private watched(thread: Worker, { submissions, explain, generation }: Slice): Promise<string> {
    const watchdog = setTimeout(thread.stop, STUCK_AFTER_MS);
    return this.ask(thread, { submissions, explain, generation }).finally(() => clearTimeout(watchdog));
  }

  private async score(thread: Worker, slice: Slice): Promise<Outcomes> {
    const answer = await this.watched(thread, slice).catch(() => null);
    if (answer === null) throw new PoolError("worker-crashed");
    this.idle.add(thread);
    this.dispatch();
    return answer.split("\n");
  }

  private replace(thread: Worker, cause: Error): void {
    this.threads.delete(thread);
    this.idle.delete(thread);
    if (this.isClosed) return;
    this.hooks.onCrash(cause);
    this.addThread().catch((error) => this.isClosed || this.hooks.onLost(error));
  }
}
