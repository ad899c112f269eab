import { createReadStream, type Stats } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Entry, ReadOptions } from "../../readers/entry";
import { findFormat, SNIFFED_BYTES } from "../../readers/format";
import { ChosenFields } from "../../readers/log/chosen-fields";
import { type InputFile, readFiles } from "../../readers/read-file";
import { readLive } from "../../readers/read-live";
import { counted, merged } from "../../readers/streams";
import { printable } from "../../scan/inert-text";
import { contentOf, failed, isOwnOutput, STANDARD_INPUT, statsOf } from "./files";
import { filesBelow } from "./folder";
import { Follower } from "./follow";
import { stopped } from "./stop";

export interface InputOptions extends ReadOptions {
  follow?: boolean;
}

interface Named {
  path: string;
  stats?: Stats;
}

type Chunks = AsyncIterable<Entry[]>;

/** All that a scan was given: files, folders, pipes, and logs to follow. */
export class Inputs {
  /** NaN where it is unknown. */
  readonly totalBytes: number;
  bytesRead = 0;
  private readonly named: Named[];

  constructor(
    paths: string[],
    private readonly options: InputOptions,
  ) {
    this.named = (paths.length > 0 ? paths : [STANDARD_INPUT]).map((path) => ({ path, stats: statsOf(path) }));
    this.totalBytes = this.named.reduce((sum, { stats }) => sum + (!stats ? 0 : stats.isFile() ? stats.size : NaN), 0);
    for (const { path, stats } of options.follow ? this.named : []) {
      if (stats?.isDirectory()) throw new Error(`--follow takes files, and ${path} is a folder. Name the logs in it.`);
      if (stats && isOwnOutput(stats)) throw new Error(`--follow cannot follow ${path}, which its own output goes to.`);
    }
  }

  read(stop: AbortSignal): Chunks {
    if (!this.options.follow) return this.inTurn(this.named, stop);
    const follower = new Follower(stop);
    return merged(this.named.map((each) => this.followed(each, follower, stop)));
  }

  /** Files that follow one another share their chunks. A pipe holds up neither its own rows nor theirs. */
  private async *inTurn(named: Named[], stop: AbortSignal): Chunks {
    let files: Named[] = [];
    for (const each of named) {
      if (!isPipe(each)) files.push(each);
      else {
        yield* readFiles(this.filesOf(files, stop));
        files = [];
        for await (const pipe of this.filesOf([each], stop)) yield* readAsItComes(pipe);
      }
    }
    yield* readFiles(this.filesOf(files, stop));
  }

  private async *filesOf(named: Named[], stop: AbortSignal): AsyncGenerator<InputFile> {
    for (const { path, stats } of named) {
      const name = path === STANDARD_INPUT ? "stdin" : path;
      if (stop.aborted) yield failed(name, stopped());
      else if (stats?.isDirectory() && path !== STANDARD_INPUT)
        for await (const file of filesBelow(path, stop)) yield this.withOptions(file);
      else
        yield this.withOptions({ name, bytes: counted(contentOf(path, stop), (length) => (this.bytesRead += length)) });
    }
  }

  private async *followed(each: Named, follower: Follower, stop: AbortSignal): Chunks {
    const { path, stats } = each;
    if (path === STANDARD_INPUT || !stats?.isFile()) return yield* this.inTurn([each], stop);
    if (!(await isText(path))) {
      console.error(printable(`${path} is no log or other plain text, so it is read once and not followed.`));
      return yield* this.inTurn([each], stop);
    }
    const read = (file: InputFile): Chunks => readAsItComes(this.withOptions(file));
    async function* files(): AsyncGenerator<Chunks> {
      for await (const file of follower.filesAt(path)) yield read(file);
    }
    yield* merged(files());
  }

  private withOptions(file: InputFile): InputFile {
    return Object.assign(file, { column: this.options.column, fields: this.options.fields });
  }
}

/** Only a file's end makes an error of a field that no line had, and this one may never end. */
async function* readAsItComes(file: InputFile): Chunks {
  const chosen = file.fields ? new ChosenFields(file.fields) : undefined;
  let isFirst = true;
  for await (const chunk of readLive({ ...file, chosen })) {
    const notice = isFirst && chosen?.sayUnmatched(`has matched no field of ${file.name} so far`);
    if (notice) console.error(printable(notice));
    isFirst = false;
    yield chunk;
  }
}

function isPipe({ stats }: Named): boolean {
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}

/** Why a file cannot be opened is said when it is followed. */
async function isText(name: string): Promise<boolean> {
  const head = await buffer(createReadStream(name, { end: SNIFFED_BYTES - 1 })).catch(() => Buffer.alloc(0));
  // A log that was cut under its writer starts with zeros.
  return head.subarray(0, 16).every((byte) => byte === 0) || findFormat(head, { name }) === "text";
}
