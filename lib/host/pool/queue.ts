import { alongside } from "../../core/alongside";
import type { Slice } from "./classify-here";
import { costOf } from "./cost";
import { PoolError } from "./pool-error";

/** The JSON of a Result or a Failure, for each submission. */
export type Outcomes = string[];

export interface JobOptions {
  /** Who is asking. Callers take turns, however many calls each has sent. */
  caller?: string;
  /** Drops what is left of the call from the queue. */
  signal?: AbortSignal;
  /** After this long, the call is refused and leaves the queue. */
  deadlineMs?: number;
}

interface Job extends Slice {
  caller: string;
  signal?: AbortSignal;
  costs: number[];
  /** The cost of what has not left the queue. */
  left: number;
  /** How many of its submissions have left the queue, and how many have an outcome. */
  taken: number;
  answered: number;
  /** The lowest goes first. */
  due: number;
  outcomes: Outcomes;
  resolve(outcomes: Outcomes): void;
  reject(error: unknown): void;
}

interface Share {
  job: Job;
  start: number;
  end: number;
}

/** Work for one thread, gathered from one or more calls. It never rejects: a fault goes to those calls. */
export type Turn = (score: (slice: Slice) => Promise<Outcomes>) => Promise<void>;

/** What a unit of cost takes where its text was made to be slow. */
const WORST_MS_PER_COST = 1;

/**
 * Calls that wait for a thread. Small ones are joined, and large ones are cut up. Each is due when it would be done
 * if all callers shared the thread evenly, and each caller's calls its share. So cheap calls pass costly ones,
 * a caller gains nothing from more connections, and whatever waits long enough comes first.
 */
export class Queue {
  /** The cost of all that waits. */
  size = 0;
  private readonly jobs: Job[] = [];
  private readonly jobsOfCaller = new Map<string, number>();

  constructor(public turnCost: number) {}

  /** The calls that wait. */
  get length(): number {
    return this.jobs.length;
  }

  /** The work that a new call of this cost may have to wait for: of each other call, no more than its own size. */
  aheadOf(cost: number): number {
    return this.jobs.reduce((sum, { left }) => sum + Math.min(left, cost), 0);
  }

  add(
    { submissions, explain, generation }: Slice,
    { caller = "", signal, deadlineMs }: JobOptions = {},
  ): Promise<Outcomes> {
    if (submissions.length === 0) return Promise.resolve([]);
    const costs = submissions.map((submission) => costOf(submission, explain));
    const left = costs.reduce((sum, cost) => sum + cost);
    let timer: NodeJS.Timeout | undefined;
    return new Promise<Outcomes>((resolve, reject) => {
      const outcomes = new Array(submissions.length);
      const progress = { left, taken: 0, answered: 0, due: 0, outcomes };
      const job = { submissions, explain, generation, caller, signal, costs, resolve, reject, ...progress };
      if (deadlineMs) timer = setTimeout(() => this.drop(job, new PoolError("overloaded")), deadlineMs);
      this.insert(job);
    }).finally(() => clearTimeout(timer));
  }

  take(): Turn | undefined {
    const shares: Share[] = [];
    let room = this.turnCost;
    while (this.jobs.length > 0) {
      const [job] = this.jobs;
      if (job.signal?.aborted) {
        this.drop(job, job.signal.reason);
        continue;
      }
      const first = shares[0]?.job;
      if (first && (job.explain !== first.explain || job.generation !== first.generation)) break;
      // What does not fit waits, or the cheap calls before it would wait for it.
      if (first && job.costs[job.taken] > room) break;
      this.remove(job);
      const start = job.taken;
      do {
        room -= job.costs[job.taken];
        job.left -= job.costs[job.taken++];
      } while (job.left > 0 && job.costs[job.taken] <= room);
      shares.push({ job, start, end: job.taken });
      if (job.left > 0) {
        this.insert(job);
        break;
      }
    }
    return shares.length > 0 ? (score) => this.work(shares, score) : undefined;
  }

  private async work(shares: Share[], score: Parameters<Turn>[0]): Promise<void> {
    const { explain, generation } = shares[0].job;
    try {
      const answers = await alongside(
        shares,
        ({ job, start, end }) => job.submissions.slice(start, end),
        (submissions) => score({ submissions, explain, generation }),
      );
      shares.forEach(({ job, start }, index) => {
        job.outcomes.splice(start, answers[index].length, ...answers[index]);
        if ((job.answered += answers[index].length) === job.submissions.length) job.resolve(job.outcomes);
      });
    } catch (error) {
      for (const { job } of shares) this.drop(job, error);
    }
  }

  private insert(job: Job): void {
    const siblings = (this.jobsOfCaller.get(job.caller) ?? 0) + 1;
    this.jobsOfCaller.set(job.caller, siblings);
    const nextShare = Math.max(job.costs[job.taken], Math.min(job.left, this.turnCost));
    job.due = performance.now() + nextShare * WORST_MS_PER_COST * siblings * this.jobsOfCaller.size;
    this.jobs.splice(this.jobs.findLastIndex(({ due }) => due <= job.due) + 1, 0, job);
    this.size += job.left;
  }

  private remove(job: Job): void {
    const index = this.jobs.indexOf(job);
    if (index < 0) return;
    this.jobs.splice(index, 1);
    this.size -= job.left;
    const siblings = this.jobsOfCaller.get(job.caller)! - 1;
    if (siblings > 0) this.jobsOfCaller.set(job.caller, siblings);
    else this.jobsOfCaller.delete(job.caller);
  }

  private drop(job: Job, error: unknown): void {
    this.remove(job);
    job.reject(error);
  }
}
