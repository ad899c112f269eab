import { createReadStream } from "node:fs";
import { hashText } from "../../lib/core/hash";
import { readFile } from "../../lib/readers/read-file";

export async function readDistinctUrls(paths: string[]): Promise<string[]> {
  const distinct = new Set<string>();
  for (const name of paths) {
    for await (const entry of readFile({ name, bytes: createReadStream(name) })) {
      if ("submission" in entry) distinct.add(entry.submission.url);
    }
  }
  return shuffled([...distinct]);
}

/** Alike in each run. Neighbours in a sorted file share hosts, which are scored only once. */
export function shuffled(texts: string[]): string[] {
  const keyed = texts.map((text) => ({ text, key: hashText(text) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ text }) => text);
}

/** Hands out each URL once, so that nothing is measured on a repeat by mistake. */
export class UrlSupply {
  readonly total: number;
  private readonly urls: string[];

  constructor(urls: string[]) {
    this.urls = [...urls];
    this.total = urls.length;
  }

  take(count: number): string[] {
    return this.urls.splice(-Math.ceil(count));
  }

  some(shareOfAll: number, most: number): string[] {
    return this.take(Math.min(shareOfAll * this.total, most));
  }
}
