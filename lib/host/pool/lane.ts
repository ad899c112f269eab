import type { Classifier } from "../../core/verdict/classifier";
import type { Slice } from "./classify-thread";
import { PoolError } from "./pool-error";
import { type Outcomes, Queue, type Terms } from "./queue";
import type { Thread } from "./thread";

/** It answers in JSON. */
export type Scorer = Thread<Slice | "describe", string>;
export type Description = Pick<Classifier, "models" | "device">;

export interface LaneHooks {
  start(): Scorer;
  onCrash(cause: Error): void;
  /** A crashed thread's replacement could not load, so the lane is a thread short for good. */
  onLost(cause: Error): void;
}

/** The largest call that the limits allow takes about a second, so a thread that is silent this long is stuck. */
const STUCK_AFTER_MS = 60_000;

/** A queue, and the threads that work it off. A thread that dies is replaced. */
export class Lane {
  readonly queue: Queue;
  private readonly threads = new Set<Scorer>();
  private readonly idle = new Set<Scorer>();
  private readonly underWay = new Set<Promise<unknown>>();
  private isClosed = false;
  private news?: unknown;

  constructor(
    turnCost: number,
    private readonly hooks: LaneHooks,
  ) {
    this.queue = new Queue(turnCost);
  }

  get hasIdleThread(): boolean {
    return this.idle.size > 0;
  }

  /** Tells each thread, and each that starts later. */
  tell(news: unknown): void {
    this.news = news;
    for (const thread of this.threads) thread.tell(news);
  }

  /** Resolves once the new thread has loaded its models. */
  async addThread(): Promise<Description> {
    const thread = this.hooks.start();
    this.threads.add(thread);
    if (this.news) thread.tell(this.news);
    const description = (await this.ask(thread, "describe")) as Description;
    void thread.ended.then((cause) => this.replace(thread, cause));
    this.idle.add(thread);
    this.dispatch();
    return description;
  }

  run(slice: Slice, terms: Terms): Promise<Outcomes> {
    const outcomes = this.queue.add(slice, terms);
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

  private ask(thread: Scorer, question: Slice | "describe"): Promise<Outcomes | Description> {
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

  private async score(thread: Scorer, slice: Slice): Promise<Outcomes> {
    const watchdog = setTimeout(thread.stop, STUCK_AFTER_MS);
    const answer = await this.ask(thread, slice).catch(() => null);
    clearTimeout(watchdog);
    if (answer === null) throw new PoolError("worker-crashed");
    this.idle.add(thread);
    this.dispatch();
    return answer as Outcomes;
  }

  private replace(thread: Scorer, cause: Error): void {
    this.threads.delete(thread);
    this.idle.delete(thread);
    if (this.isClosed) return;
    this.hooks.onCrash(cause);
    this.addThread().catch((error) => this.isClosed || this.hooks.onLost(error));
  }
}
