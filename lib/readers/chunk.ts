import type { Submission } from "../core/input/target";
import type { Entry } from "./entry";

const CHUNK_ENTRIES = 500;
/** Several chunks are judged at once, and a log's requests may each hold a large body. */
const CHUNK_CHARACTERS = 1024 * 1024;

/** Gathers as many entries as are judged together. */
export class Chunk {
  private entries: Entry[] = [];
  private count = 0;
  private characters = 0;

  get isFull(): boolean {
    return this.count >= CHUNK_ENTRIES || this.characters >= CHUNK_CHARACTERS;
  }

  add(entry: Entry): void {
    this.entries.push(entry);
    this.count += 1 + ("items" in entry ? entry.items.length : 0);
    this.characters += "submission" in entry ? lengthOf(entry.submission) : "items" in entry ? entry.text.length : 0;
  }

  /** Gives what it holds, if anything, and starts anew. */
  *take(): Generator<Entry[]> {
    const { entries } = this;
    [this.entries, this.count, this.characters] = [[], 0, 0];
    if (entries.length > 0) yield entries;
  }
}

function lengthOf({ url, body = "", headers = {} }: Submission): number {
  return Object.values(headers).reduce((sum, value) => sum + value.length, url.length + body.length);
}
