import { type FSWatcher, type Stats, watch } from "node:fs";
import { type FileHandle, open, readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../core/input/target";
import type { Bytes } from "../../readers/entry";
import { identityOf } from "./files";
import { stopped } from "./stop";

/** Some file systems tell of no change. */
export const POLL_MS = 100;
const READ_BYTES = 64 * 1024;
/** So many of the last bytes are read again each time, to see that it is still the same file. */
const MARK_BYTES = 256;
/** What is still read once a stop is asked for. */
const LAST_READS = 32;
/** How long a renamed file stays open without a word, once its writer has moved on. Workers move one at a time. */
const LINGER_MS = 60_000;
const LOST = "The file was cut before all of it was read, and no copy of it was found beside it.";

/** One file that a log is written to, from its start until it is cut, its writer has left it, or the scan stops. */
export class GrowingFile {
  readonly identity: string;
  isOver = false;
  wasCut = false;
  /** Whether all that it held at some time has been read. */
  hasCaughtUp = false;

  private position = 0;
  /** When it last gave bytes, or lost its name. */
  private activeAt = Date.now();
  private successor?: GrowingFile;
  private mark = Buffer.alloc(0);
  private readonly buffer = Buffer.alloc(MARK_BYTES + READ_BYTES);
  private knownSize: number;

  private constructor(
    private readonly path: string,
    private readonly handle: FileHandle,
    stats: Stats,
  ) {
    [this.identity, this.knownSize] = [identityOf(stats), stats.size];
  }

  static async open(path: string): Promise<GrowingFile> {
    const handle = await open(path);
    return new GrowingFile(path, handle, await handle.stat());
  }

  /** Another file has its name now. */
  replaceBy(successor: GrowingFile): void {
    [this.successor, this.activeAt] = [successor, Date.now()];
  }

  async *bytes(stop: AbortSignal): Bytes {
    const changes = new Changes(this.path);
    try {
      for (let readsLeft = LAST_READS; ;) {
        // Asked before the read, so that nothing can be written between the last read and the answer.
        const isLast = stop.aborted || this.isLeft();
        if (stop.aborted && readsLeft-- === 0) throw stopped();
        const bytes = await this.readOn(this.handle);
        if (!bytes) return yield* this.restOfCopy();
        if (bytes.length > 0) yield bytes;
        else if (isLast) return;
        else {
          this.hasCaughtUp = true;
          await changes.next();
        }
      }
    } finally {
      this.isOver = this.hasCaughtUp = true;
      changes.close();
      await this.handle.close();
    }
  }

  /** A writer that was never told of the rotation keeps its file. A log that stays empty may be rotated every day. */
  private isLeft(): boolean {
    const hasMovedOn = this.successor && (this.successor.position > 0 || this.successor.successor);
    return Boolean(hasMovedOn) && Date.now() - this.activeAt > LINGER_MS;
  }

  /** The next bytes, or undefined where the file no longer holds the last ones. Its size may have grown back since. */
  private async readOn(handle: FileHandle): Promise<Buffer | undefined> {
    const { mark, buffer } = this;
    const { bytesRead } = await handle.read(buffer, 0, mark.length + READ_BYTES, this.position - mark.length);
    const read = buffer.subarray(0, bytesRead);
    if (!read.subarray(0, mark.length).equals(mark)) return undefined;
    const bytes = read.subarray(mark.length);
    if (bytes.length === 0) return bytes;
    if (bytes.length === READ_BYTES) this.knownSize = Math.max(this.knownSize, (await handle.stat()).size);
    // A writer that does not append goes on at its old place in a file that was cut, which leaves zeros before it.
    const start = mark.some(Boolean) ? 0 : bytes.findIndex(Boolean);
    [this.position, this.activeAt] = [this.position + bytes.length, Date.now()];
    this.mark = Buffer.from(read.subarray(-MARK_BYTES));
    return start < 0 ? this.readOn(handle) : Buffer.from(bytes.subarray(start));
  }

  /** logrotate's `copytruncate` leaves what was not yet read in a copy, whose name starts as the log's does. */
  private async *restOfCopy(): Bytes {
    this.wasCut = true;
    const [folder, stem] = [dirname(this.path), basename(this.path).replace(/(?<=.)\.\w+$/, "")];
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    for (const { name } of entries.filter((entry) => entry.isFile() && entry.name.startsWith(stem))) {
      const copy = name !== basename(this.path) && (await open(join(folder, name)).catch(() => undefined));
      if (!copy) continue;
      try {
        let bytes = await this.readOn(copy);
        if (!bytes) continue;
        for (; bytes?.length; bytes = await this.readOn(copy)) yield bytes;
        break;
      } finally {
        await copy.close();
      }
    }
    if (this.position < this.knownSize) throw new InputError("unreadable-file", LOST);
  }
}

/** Waits until a file has changed, or may have. */
class Changes {
  private watcher?: FSWatcher;
  private hasChanged = false;
  private wake?: () => void;

  constructor(path: string) {
    try {
      this.watcher = watch(path, () => ((this.hasChanged = true), this.wake?.())).on("error", () => {});
    } catch {
      // The system has no watch left, and polling does the same more slowly.
    }
  }

  async next(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    if (!this.hasChanged) await new Promise<void>((resolve) => (timer = setTimeout((this.wake = resolve), POLL_MS)));
    clearTimeout(timer);
    this.hasChanged = false;
  }

  close(): void {
    this.watcher?.close();
  }
}
