const LOOK_MS = 10;
/** A process may stay large after a burst, and a step that adds less than this is not the cause. */
const HARMLESS_BYTES = 32 * 1024 * 1024;
/** A step that took this much alone would not fit on a second try either. */
const HOPELESS_BYTES = 560 * 1024 * 1024;

/** The process grows on while a thread stops, by a copy of a whole document for each other that is at a long step. */
const COPY_BYTES = 64 * 1024 * 1024;
const QUICK_LOOKS = 10;
const MAX_MARGIN_BYTES = 3 * COPY_BYTES;

export class OutOfMemory extends Error {
  constructor(readonly isTooLargeAlone: boolean) {
    super("Reading was stopped for lack of memory.");
  }
}

interface Step {
  thread: { stop(): Promise<void> };
  sizeAtStart: number;
  looks: number;
  isAlone: boolean;
  stoppedFor?: OutOfMemory;
}

/**
 * No size tells what a file will unpack to, and a thread's own limits leave out buffers and WebAssembly. So the process
 * is measured while threads read, and past a ceiling the one that has been at its present step for longest is stopped.
 */
export class MemoryWatch {
  /** The oldest first. */
  private readonly steps = new Set<Step>();
  private looking?: NodeJS.Timeout;

  constructor(
    private readonly ceiling: number,
    /** What requests other than the largest may yet take. */
    private readonly promised: () => number,
    private readonly sizeOfProcess: () => number = process.memoryUsage.rss,
  ) {}

  /** Waits for a thread's answer, or rejects with OutOfMemory. */
  async over<T>(thread: Step["thread"], answer: Promise<T>): Promise<T> {
    for (const other of this.steps) other.isAlone = false;
    const step: Step = { thread, sizeAtStart: this.sizeOfProcess(), looks: 0, isAlone: this.steps.size === 0 };
    this.steps.add(step);
    this.looking ??= setInterval(() => this.look(), LOOK_MS);
    try {
      const answered = await answer;
      if (!step.stoppedFor) return answered;
    } catch (error) {
      if (!step.stoppedFor) throw error;
    } finally {
      this.steps.delete(step);
      if (this.steps.size === 0) this.looking = void clearInterval(this.looking);
    }
    throw step.stoppedFor;
  }

  private look(): void {
    const size = this.sizeOfProcess();
    const steps = [...this.steps];
    // One that is stopping has yet to give its memory back, so another goes only if the process grows on.
    const stopping = steps.filter(({ stoppedFor }) => stoppedFor).length;
    const busy = steps.filter((step) => ++step.looks > QUICK_LOOKS).length;
    const margin = Math.min(this.promised() + Math.max(0, busy - 1) * COPY_BYTES, MAX_MARGIN_BYTES);
    if (size <= this.ceiling - margin + stopping * HARMLESS_BYTES) return;
    const step = steps.find(({ stoppedFor, sizeAtStart }) => !stoppedFor && size - sizeAtStart > HARMLESS_BYTES);
    if (!step) return;
    step.stoppedFor = new OutOfMemory(step.isAlone && size - step.sizeAtStart > HOPELESS_BYTES);
    void step.thread.stop();
  }
}
