import { ModelsHere, type Slice } from "./classify-here";
import type { Lane } from "./lane";
import { type JobOptions, type Outcomes, Queue } from "./queue";

/** Turns are short, since the server answers nothing else during one. */
export const SINGLE_TURN_COST = 64;
/** So many calls are worth the way to a worker, and few enough that it works while the next are received. */
const HANDED_OVER_FROM = 12;

/**
 * Single calls. A few are judged on the thread that received them, since the way to another and back takes longer than
 * the work. A crowd goes to workers that are free.
 */
export class SingleLane {
  readonly queue = new Queue(SINGLE_TURN_COST);
  /** A GPU takes longer to start on one text than a CPU takes to finish it. */
  readonly models = new ModelsHere("cpu");
  helpers?: Pick<Lane, "help" | "isHelping">;
  private isBusy = false;

  run(slice: Slice, options: JobOptions): Promise<Outcomes> {
    const outcomes = this.queue.add(slice, options);
    if (this.queue.length >= HANDED_OVER_FROM) this.helpers?.help(this.queue);
    // Not at once, so that calls which have arrived together are joined.
    if (!this.isBusy) setImmediate(this.work);
    this.isBusy = true;
    return outcomes;
  }

  private readonly work = async (): Promise<void> => {
    if (!(this.helpers?.isHelping && this.helpers.help(this.queue))) {
      await this.queue.take()?.(async (slice) => (await this.models.answer(slice)).split("\n"));
    }
    this.isBusy = this.queue.length > 0;
    if (this.isBusy) setImmediate(this.work);
  };
}
