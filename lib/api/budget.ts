import type { Call } from "./call";
import { unavailable } from "./errors";

const SWEEP_MS = 250;

export interface BudgetOptions {
  capacity: number;
  /** The part of it that is kept for calls that ask for no more than half of that part. */
  reserve?: number;
  /** How long a call waits for its share before it gets 503. */
  patienceMs: number;
  refusal: string;
}

interface Waiter {
  call: Call;
  amount: number;
  sweeps: number;
  resolve(): void;
  reject(error: Error): void;
}

/** A fixed amount of something, of which a call holds a share until it ends. The smallest request is served first. */
export class Budget {
  private used = 0;
  private readonly shares = new Map<Call, number>();
  private waiting: Waiter[] = [];
  private sweeping?: NodeJS.Timeout;

  constructor(private readonly options: BudgetOptions) {}

  /** Sets a call's share. To lower it never waits. */
  async hold(call: Call, amount: number): Promise<void> {
    if (!this.shares.has(call)) {
      this.shares.set(call, 0);
      call.onEnd(() => {
        this.setShare(call, 0);
        this.shares.delete(call);
        this.serve();
      });
    }
    await new Promise<void>((resolve, reject) => {
      const place = this.waiting.findLastIndex((other) => other.amount <= amount) + 1;
      this.waiting.splice(place, 0, { call, amount, sweeps: 0, resolve, reject });
      if (amount < this.shares.get(call)!) this.setShare(call, amount);
      this.serve();
    });
  }

  private setShare(call: Call, amount: number): void {
    this.used += amount - this.shares.get(call)!;
    this.shares.set(call, amount);
  }

  private serve(): void {
    const { capacity, reserve = 0, patienceMs, refusal } = this.options;
    this.waiting = this.waiting.filter(({ call, amount, sweeps, resolve, reject }) => {
      const more = amount - this.shares.get(call)!;
      if (more <= 0 || this.used + more <= capacity - (amount > reserve / 2 ? reserve : 0)) {
        this.setShare(call, amount);
        resolve();
      } else if (call.hasLeft || sweeps * SWEEP_MS >= patienceMs) reject(unavailable("overloaded", refusal));
      else return true;
    });
    if (this.waiting.length > 0) this.sweeping ??= setInterval(() => this.sweep(), SWEEP_MS);
    else this.sweeping = void clearInterval(this.sweeping);
  }

  /** A client may take its time, but not with what another is waiting for. */
  private sweep(): void {
    for (const waiter of this.waiting) waiter.sweeps++;
    const waiting = new Set(this.waiting.map(({ call }) => call));
    const holders = [...this.shares].filter(([call, share]) => share > 0 && !waiting.has(call));
    const stalled = holders.filter(([call]) => call.isStalledAfter(SWEEP_MS));
    stalled.sort(([, a], [, b]) => b - a)[0]?.[0].cut();
    this.serve();
  }
}
