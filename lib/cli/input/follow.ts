import { setTimeout } from "node:timers/promises";
import type { Bytes } from "../../readers/entry";
import type { InputFile } from "../../readers/read-file";
import { LastHeader } from "../../readers/text/last-header";
import { failed, identityOf, statsOf } from "./files";
import { GrowingFile, POLL_MS } from "./growing-file";

/** logrotate makes the new file first, and then gives it its owner. */
const TRIES_BEFORE_ERROR = 20;

/** Follows logs by their names. Each file that a name comes to stand for is read once, from its start. */
export class Follower {
  private open: GrowingFile[] = [];

  constructor(private readonly stop: AbortSignal) {}

  /** They are to be read side by side, since a writer goes on with a renamed file until it is told of the new one. */
  async *filesAt(name: string): AsyncGenerator<InputFile> {
    const lastHeader = new LastHeader();
    let [failures, isLast, known, current]: [number, boolean, string?, GrowingFile?] = [0, false];
    while (!isLast) {
      // One more look, for a rotation just before the end. A reader that gave up on a file has said why.
      isLast = current ? current.isOver && (this.stop.aborted || !current.wasCut) : this.stop.aborted;
      const stats = statsOf(name);
      const identity = stats?.isFile() ? identityOf(stats) : undefined;
      try {
        // Under a pattern such as access.log*, a file passes from one followed name to the next.
        if (identity && this.isBeingRead(identity)) known = identity;
        else if (identity && (identity !== known || current?.wasCut)) {
          const earlier = current;
          current = await GrowingFile.open(name);
          this.open.push(current);
          earlier?.replaceBy(current);
          [known, failures, isLast] = [current.identity, 0, isLast && this.stop.aborted];
          yield { name, bytes: this.bytesOf(current, earlier), lastHeader, ifEmpty: [] };
        }
      } catch (error) {
        if (!current) return yield failed(name, error);
        if (++failures === TRIES_BEFORE_ERROR || (isLast && failures < TRIES_BEFORE_ERROR)) yield failed(name, error);
      }
      if (!isLast) await setTimeout(POLL_MS);
    }
  }

  private isBeingRead(identity: string): boolean {
    this.open = this.open.filter(({ isOver }) => !isOver);
    return this.open.some((file) => file.identity === identity);
  }

  private async *bytesOf(file: GrowingFile, earlier?: GrowingFile): Bytes {
    // So that rows keep their order, and the header is known.
    while (earlier && !earlier.hasCaughtUp) await setTimeout(POLL_MS);
    yield* file.bytes(this.stop);
  }
}
