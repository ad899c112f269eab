import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

const BLOCK_ITEMS = 200;
/** A merge holds one block of each run unpacked. */
const MAX_RUNS = 128;

type Compare<T> = (a: T, b: T) => number;

/** Sorts more items than fit in memory as objects. It keeps them as packed JSON, in sorted runs that it merges. */
export class SortedRuns<T> {
  private runs: Uint8Array[][] = [];

  constructor(
    private readonly compare: Compare<T>,
    /** Makes one item of two that compare as equal. No run has two such. */
    private readonly join?: (first: T, later: T) => T,
  ) {}

  add(items: T[]): void {
    if (this.runs.length === MAX_RUNS) this.runs = [pack(this.with([]))];
    this.runs.push(pack(items.toSorted(this.compare)));
  }

  /** All that was added and these too, in order. */
  with(items: T[]): Iterable<T> {
    return this.merged([...this.runs.map((run) => unpack<T>(run)), items.toSorted(this.compare).values()]);
  }

  private merged(runs: IterableIterator<T>[]): IterableIterator<T> {
    const half = runs.length >> 1;
    return half === 0 ? runs[0] : this.mergeTwo(this.merged(runs.slice(0, half)), this.merged(runs.slice(half)));
  }

  private *mergeTwo(earlier: Iterator<T>, later: Iterator<T>): Generator<T> {
    for (let [a, b] = [earlier.next(), later.next()]; !a.done || !b.done;) {
      const order = a.done ? 1 : b.done ? -1 : this.compare(a.value, b.value) || (this.join ? 0 : -1);
      yield order === 0 ? this.join!(a.value, b.value) : order < 0 ? a.value : b.value;
      if (order <= 0) a = earlier.next();
      if (order >= 0) b = later.next();
    }
  }
}

function pack<T>(items: Iterable<T>): Uint8Array[] {
  const [blocks, block] = [[] as Uint8Array[], [] as T[]];
  const endBlock = (): number => blocks.push(deflateSync(strToU8(JSON.stringify(block.splice(0))), { level: 1 }));
  for (const item of items) if (block.push(item) === BLOCK_ITEMS) endBlock();
  endBlock();
  return blocks;
}

function* unpack<T>(blocks: Uint8Array[]): Generator<T> {
  for (const block of blocks) yield* JSON.parse(strFromU8(inflateSync(block)));
}
