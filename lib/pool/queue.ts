import type { Submission } from "../input/target";
import type { Failure, Result } from "../verdict/result";
import type { Slice } from "./classify-thread";
import { costOf } from "./cost";

export type Outcomes = (Result | Failure)[];

interface Job extends Slice {
  signal?: AbortSignal;
  /** How many of its submissions have left the queue, and how many have an outcome. */
  taken: number;
  answered: number;
  outcomes: Outcomes;
  resolve(outcomes: Outcomes): void;
  reject(error: unknown): void;
}

/** Work for one thread, gathered from one or more calls. */
export interface Turn {
  slice: Slice;
  settle(outcomes: Outcomes): void;
  fail(error: Error): void;
}

/** Calls that wait for a thread. Small ones are joined, and large ones are cut up and take turns. */
export class Queue {
  /** The cost of all that waits. */
  size = 0;
  private readonly jobs = new Set<Job>();

  constructor(private readonly turnCost: number) {}

  add({ submissions, explain }: Slice, signal?: AbortSignal): Promise<Outcomes> {
    if (submissions.length === 0) return Promise.resolve([]);
    this.size += totalCost(submissions, explain);
    return new Promise((resolve, reject) => {
      const progress = { taken: 0, answered: 0, outcomes: new Array(submissions.length) };
      this.jobs.add({ submissions, explain, signal, resolve, reject, ...progress });
    });
  }

  take(): Turn | undefined {
    const shares: Share[] = [];
    let room = this.turnCost;
    for (const job of this.jobs) {
      if (job.signal?.aborted) {
        this.drop(job, job.signal.reason);
        continue;
      }
      if (shares.length > 0 && job.explain !== shares[0].job.explain) break;
      const start = job.taken;
      while (job.taken < job.submissions.length && room > 0) {
        const cost = costOf(job.submissions[job.taken++], job.explain);
        room -= cost;
        this.size -= cost;
      }
      shares.push({ job, start, end: job.taken });
      // What is left of it goes to the back, so that a large call cannot hold up a small one.
      this.jobs.delete(job);
      if (job.taken < job.submissions.length) this.jobs.add(job);
      if (room <= 0) break;
    }
    if (shares.length === 0) return undefined;
    return {
      slice: {
        submissions: shares.flatMap(({ job, start, end }) => job.submissions.slice(start, end)),
        explain: shares[0].job.explain,
      },
      settle: (outcomes) => handOut(shares, outcomes),
      fail: (error) => shares.forEach(({ job }) => this.drop(job, error)),
    };
  }

  private drop(job: Job, error: unknown): void {
    if (this.jobs.delete(job)) this.size -= totalCost(job.submissions.slice(job.taken), job.explain);
    job.reject(error);
  }
}

interface Share {
  job: Job;
  start: number;
  end: number;
}

function handOut(shares: Share[], outcomes: Outcomes): void {
  let next = 0;
  for (const { job, start, end } of shares) {
    for (let index = start; index < end; index++) job.outcomes[index] = outcomes[next++];
    job.answered += end - start;
    if (job.answered === job.submissions.length) job.resolve(job.outcomes);
  }
}

function totalCost(submissions: Submission[], explain: boolean): number {
  return submissions.reduce((sum, submission) => sum + costOf(submission, explain), 0);
}
