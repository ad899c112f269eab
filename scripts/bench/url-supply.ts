import { createReadStream } from "node:fs";
import { hashText } from "../../lib/hash";
import { readFile } from "../../lib/scan/formats/read-file";

/** Hands out each URL of the files once, so that nothing is measured on a repeat. */
export class UrlSupply {
  private constructor(private readonly urls: string[]) {}

  static async read(paths: string[]): Promise<UrlSupply> {
    const distinct = new Set<string>();
    for (const name of paths) {
      for await (const entry of readFile({ name, bytes: createReadStream(name) })) {
        if ("submission" in entry) distinct.add(entry.submission.url);
      }
    }
    // Neighbours in a sorted file share hosts, which a batch scores only once.
    const keyed = [...distinct].map((url) => ({ url, key: hashText(url) }));
    return new UrlSupply(keyed.sort((a, b) => a.key - b.key).map(({ url }) => url));
  }

  get left(): number {
    return this.urls.length;
  }

  get meanLength(): number {
    return this.urls.reduce((sum, url) => sum + url.length, 0) / this.left;
  }

  take(count: number): string[] {
    return this.urls.splice(-Math.ceil(count));
  }
}
