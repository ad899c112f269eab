import type { Command, Slice } from "./classify-thread";
import { PoolError } from "./pool-error";
import type { Answerer } from "../../readers/process/questions";
import { type JobOptions, type Outcomes, Queue } from "./queue";

/** It answers in JSON. */
type Worker = Answerer<Slice | Command, string>;

export interface LaneHooks {
  start(): Worker;
  commandsInForce(): Command[];
  onCrash(cause: Error): void;
  /** A crashed thread's replacement could not load, so the lane is a thread short for good. */
  onLost(cause: Error): void;
}

/** The largest call that the limits allow takes about a second, so a thread that is silent this long is stuck. */
const STUCK_AFTER_MS = 60_000;

/** A queue, and the threads that work it off. A thread that dies is replaced. */
export class Lane {
  readonly queue: Queue;
  private readonly threads = new Set<Worker>();
  private readonly idle = new Set<Worker>();
  private readonly underWay = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(
    turnCost: number,
    private readonly hooks: LaneHooks,
  ) {
    this.queue = new Queue(turnCost);
  }

  get hasIdleThread(): boolean {
    return this.idle.size > 0;
  }

  /** Gives each thread's answer. */
  broadcast<Answer>(command: Command): Promise<Answer[]> {
    return Promise.all([...this.threads].map((thread) => this.ask<Answer>(thread, command)));
  }

  /** Resolves once the new thread has obeyed the commands that are in force. */
  async addThread(): Promise<void> {
    const thread = this.hooks.start();
    this.threads.add(thread);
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

  /** Waits for the turns under way: a thread that is stopped inside ONNX Runtime aborts the whole process. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled(this.underWay);
    await Promise.all([...this.threads].map((thread) => thread.stop()));
  }

  private ask<Answer>(thread: Worker, question: Slice | Command): Promise<Answer> {
    const answer = thread
      .ask(question)
      .then(JSON.parse)
      .finally(() => this.underWay.delete(answer));
    this.underWay.add(answer);
    return answer;
  }

  private dispatch(): void {
    for (const thread of this.idle) {
      const turn = !this.isClosed && this.queue.take();
      if (!turn) return;
      this.idle.delete(thread);
      void turn((slice) => this.score(thread, slice));
    }
  }

  private async score(thread: Worker, slice: Slice): Promise<Outcomes> {
    const watchdog = setTimeout(thread.stop, STUCK_AFTER_MS);
    const answer = await this.ask<Outcomes>(thread, slice).catch(() => null);
    clearTimeout(watchdog);
    if (answer === null) throw new PoolError("worker-crashed");
    this.idle.add(thread);
    this.dispatch();
    return answer;
  }

  private replace(thread: Worker, cause: Error): void {
    this.threads.delete(thread);
    this.idle.delete(thread);
    if (this.isClosed) return;
    this.hooks.onCrash(cause);
    this.addThread().catch((error) => this.isClosed || this.hooks.onLost(error));
  }
}
