import type { Answerer } from "../../readers/process/questions";
import type { Answer, Question } from "./reading";
import { startThread } from "./thread";

/** Only its end makes a thread give back what a large file took. */
const MAX_KEPT_BYTES = 64 * 1024 * 1024;
const IDLE_MS = 60_000;
const LIMITS = { maxYoungGenerationSizeMb: 24 };

type Thread = Answerer<Question, Answer>;

/** The threads that read files. One is always ready. */
export class ReadThreads {
  private readonly idle = new Map<Thread, NodeJS.Timeout>();
  private busy = 0;

  constructor() {
    this.keep(this.start());
  }

  take(): Thread {
    const thread = [...this.idle.keys()].at(-1) ?? this.start();
    clearTimeout(this.idle.get(thread));
    this.idle.delete(thread);
    this.busy++;
    return thread;
  }

  /** With the memory that it has taken, which is Infinity where it was left in the middle of a file. */
  async giveBack(thread: Thread, bytes: number): Promise<void> {
    if (bytes < MAX_KEPT_BYTES) this.keep(thread);
    else await thread.stop();
    if (--this.busy + this.idle.size === 0) this.keep(this.start());
  }

  private start(): Thread {
    const thread = startThread<Question, Answer>("read", { limits: LIMITS });
    void thread.ended.then(() => this.idle.delete(thread));
    return thread;
  }

  private keep(thread: Thread): void {
    const endIfSpare = (): unknown => this.idle.size > 1 && this.idle.delete(thread) && thread.stop();
    this.idle.set(thread, setTimeout(endIfSpare, IDLE_MS).unref());
  }
}
