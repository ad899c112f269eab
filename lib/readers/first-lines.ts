import type { Entry } from "./entry";
import { findFormat, SNIFFED_BYTES } from "./format";
import { type InputFile, readFile } from "./read-file";
import { inChunks, textOf } from "./streams";
import { STRAY_QUOTE } from "./table/delimited";

/** They are read again each time, so past this they wait for the file's own reader. */
const MOST_BYTES = 4 * 1024 * 1024;
/** A message's first lines alone would pass for prose. */
const MAY_START_A_MESSAGE =
  /^\s*(?:From \S+ +\w{3},? |(?:received|return-path|delivered-to|from|to|date|subject|message-id|mime-version|authentication-results|(?:x|arc|dkim|content)-[\w-]+): )/i;
const ASKS_FOR_A_SETTING = ["unknown-log", "unknown-column", "ambiguous-column"];

/**
 * A reader tells a format by some hundred lines, which a quiet log takes days to write. Until it has, the lines so far
 * are read as a file of their own. So none of them waits, and none settles how the rest is read.
 */
export class FirstLines {
  private held?: Uint8Array[] = [];
  private heldBytes = 0;
  private readLength = 0;
  /** How often each entry was given ahead of the reader. */
  private readonly given = new Map<string, number>();

  constructor(private readonly file: InputFile) {}

  /** Says whether there may now be something to read ahead. */
  hold(bytes: Uint8Array): boolean {
    if ((this.heldBytes += bytes.length) > MOST_BYTES) this.held = undefined;
    return Boolean(this.held?.push(bytes));
  }

  /** The entries of the whole lines so far that were not yet given. */
  async readAhead(): Promise<Entry[]> {
    const lines = this.newlyWholeLines();
    if (!lines) return [];
    const [entries, counts] = [[] as Entry[], new Map<string, number>()];
    for await (const entry of readFile({ ...this.file, bytes: inChunks(Buffer.from(lines)) })) {
      // The rest of a quoted cell may be on its way.
      if ("error" in entry && entry.error.message === STRAY_QUOTE) break;
      const key = keyOf(entry);
      if (!key) continue;
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      if (count <= (this.given.get(key) ?? 0)) continue;
      this.given.set(key, count);
      entries.push(entry);
    }
    return entries;
  }

  /** Takes an entry from the file's own reader, which ends the reading ahead. False for one that was given. */
  isNew(entry: Entry): boolean {
    this.held = undefined;
    const key = this.given.size > 0 && keyOf(entry);
    const count = key && this.given.get(key);
    if (!count) return true;
    if (count > 1) this.given.set(key, count - 1);
    else this.given.delete(key);
    return false;
  }

  private newlyWholeLines(): string | undefined {
    if (!this.held) return undefined;
    const content = Buffer.concat(this.held);
    if (findFormat(content.subarray(0, SNIFFED_BYTES), this.file) !== "text") return undefined;
    const text = textOf(content);
    const length = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    if (length === this.readLength || MAY_START_A_MESSAGE.test(text)) return undefined;
    return text.slice(0, (this.readLength = length));
  }
}

/** Undefined for what only the whole file can tell, such as that it holds no URL. */
function keyOf(entry: Entry): string | undefined {
  if ("submission" in entry) return `${entry.source.line} ${entry.submission.url}`;
  if (!("error" in entry) || (entry.source.line === undefined && !ASKS_FOR_A_SETTING.includes(entry.error.code)))
    return undefined;
  return `${entry.source.line}!${entry.error.code}`;
}
