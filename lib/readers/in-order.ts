import type { Entry } from "./entry";
import { peek } from "./streams";

/** Each may hold a whole document. One more than the one that waits is enough to keep the decoder busy. */
const MOST_OPEN = 2;
/** Those that have ended hold only their entries. */
const MOST_BEGUN = 50;
/** A reading with more is left open until its turn. */
const ENTRIES_AHEAD = 1000;

/** Files or messages, of which none throws. */
export type Readings = AsyncIterable<AsyncGenerator<Entry>>;

/** Their entries. With `readsAhead`, the next are read while one waits for the decoder. */
export async function* inOrder(readings: Readings, readsAhead = false): AsyncGenerator<Entry> {
  if (!readsAhead) {
    for await (const reading of readings) yield* reading;
    return;
  }
  const begun: Begun[] = [];
  let fault: { error: unknown } | undefined;
  try {
    try {
      for await (const reading of readings) {
        begun.push(new Begun(reading));
        while (begun.length > 0) {
          if (begun[0].isReady || begun.length === MOST_BEGUN) yield* await begun.shift()!.entries;
          else if (begun.filter(({ isOpen }) => isOpen).length < MOST_OPEN) break;
          else await Promise.race(begun.flatMap(({ isReady, entries }) => (isReady ? [] : entries)));
        }
      }
    } catch (error) {
      // What came before a damaged place still counts.
      fault = { error };
    }
    while (begun.length > 0) yield* await begun.shift()!.entries;
    if (fault) throw fault.error;
  } finally {
    for (const { reading } of begun) void reading.return(undefined);
  }
}

class Begun {
  readonly entries: Promise<AsyncIterable<Entry>>;
  isReady = false;
  isOpen = true;

  constructor(readonly reading: AsyncGenerator<Entry>) {
    this.entries = peek(reading, ENTRIES_AHEAD, weightOf).then(([head, all]) => {
      this.isOpen = head.reduce((sum, entry) => sum + weightOf(entry), 0) >= ENTRIES_AHEAD;
      this.isReady = true;
      return all;
    });
  }
}

const weightOf = (entry: Entry): number => 1 + ("items" in entry ? entry.items.length : 0);
