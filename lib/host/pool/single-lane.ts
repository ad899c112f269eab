import { ModelsHere, type Slice } from "./classify-here";
import { type JobOptions, type Outcomes, Queue } from "./queue";

/** Turns are short, since the server answers nothing else during one. */
export const SINGLE_TURN_COST = 64;
/** So many calls are worth the way to a worker. */
const FEWEST_TO_HAND_OVER = 8;

/** Single calls, judged on the thread that received them: the way to another and back takes longer than the work. */
export class SingleLane {
  readonly queue = new Queue(SINGLE_TURN_COST);
  /** A GPU takes longer to start on one text than a CPU takes to finish it. */
  readonly models = new ModelsHere("cpu");
  private isBusy = false;

  /** `askForHelp` offers the queue to idle workers. */
  constructor(private readonly askForHelp: (queue: Queue) => void) {}

  run(slice: Slice, options: JobOptions): Promise<Outcomes> {
    const outcomes = this.queue.add(slice, options);
    if (this.queue.length >= FEWEST_TO_HAND_OVER) this.askForHelp(this.queue);
    // Not at once, so that calls which have arrived together are joined.
    if (!this.isBusy) setImmediate(this.work);
    this.isBusy = true;
    return outcomes;
  }

  private readonly work = async (): Promise<void> => {
    await this.queue.take()?.(async (slice) => (await this.models.answer(slice)).split("\n"));
    this.isBusy = this.queue.length > 0;
    if (this.isBusy) setImmediate(this.work);
  };
}
