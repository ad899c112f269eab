import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { AddressList } from "../../core/policy/address-list";
import type { FeedStatus } from "../../core/policy/policy";
import { type BeforeReading, stampOf } from "../watch-files";
import { readFeed } from "./read-feed";

interface LoadedFeed {
  lists: AddressList[];
  status: FeedStatus;
  /** Of the file that was last tried. */
  stamp: string;
}

/** A policy's feeds. Each is read again only when its own file changes, and a bad one holds up no other. */
export class Feeds {
  private loaded?: Map<string, LoadedFeed>;

  constructor(
    private readonly policyPath: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** At the start there is nothing to fall back on, so a bad feed rejects. */
  async load(names: Record<AddressList["kind"], string[]>, beforeReading: BeforeReading): Promise<LoadedFeed[]> {
    const loaded = new Map<string, LoadedFeed>();
    for (const list of ["block", "allow"] as const) {
      for (const name of names[list]) {
        const path = resolve(dirname(this.policyPath), name);
        await beforeReading(path);
        const [stamp, before] = [await stampOf(path), this.loaded?.get(`${list} ${name}`)];
        const feed = before?.stamp === stamp ? before : await this.read(path, { name, list }, before);
        loaded.set(`${list} ${name}`, { ...feed, stamp });
      }
    }
    this.loaded = loaded;
    return [...loaded.values()];
  }

  private async read(
    path: string,
    about: Pick<FeedStatus, "name" | "list">,
    before?: LoadedFeed,
  ): Promise<Omit<LoadedFeed, "stamp">> {
    try {
      const modifiedAt = (await stat(path)).mtime.toISOString();
      const { lists, entries } = await readFeed(path, about, this.warn);
      if (before && entries < before.status.entries / 2) {
        this.warn(`${path} has shrunk from ${before.status.entries} entries to ${entries}.`);
      }
      return { lists, status: { ...about, entries, modifiedAt } };
    } catch (cause) {
      if (!this.loaded) throw cause;
      const { message } = cause as Error;
      this.warn(
        `${message}\n${before ? "The feed's previous entries stay in force." : `The feed ${about.name} is left out.`}`,
      );
      const error = message.replaceAll(path, about.name);
      return { lists: before?.lists ?? [], status: { ...about, entries: 0, ...before?.status, error } };
    }
  }
}
