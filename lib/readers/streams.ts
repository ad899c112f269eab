import { once, setMaxListeners } from "node:events";
import { PassThrough, pipeline, type Transform } from "node:stream";
import { decodeBuffer, DecodeStream } from "encoding-sniffer";
import type { Bytes } from "./entry";
import { checkDocumentSize } from "./limits";

const CHUNK_BYTES = 64 * 1024;
/** UTF-8, unless a byte-order mark says otherwise. */
const ENCODING = { defaultEncoding: "utf-8", maxBytes: 3 };

/** Looks at the first items of a stream, up to a total `weight`, and gives the whole stream back with them. */
export async function peek<T>(
  items: AsyncIterable<T> | Iterable<T>,
  weight: number,
  weigh: (item: T) => number = () => 1,
): Promise<[head: T[], all: AsyncIterable<T>]> {
  const iterator = Symbol.asyncIterator in items ? items[Symbol.asyncIterator]() : items[Symbol.iterator]();
  const head: T[] = [];
  for (let seen = 0; seen < weight;) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    seen += weigh(next.value);
  }
  async function* all(): AsyncGenerator<T> {
    try {
      yield* head;
      for (let next = await iterator.next(); !next.done; next = await iterator.next()) yield next.value;
    } finally {
      await iterator.return?.();
    }
  }
  return [head, all()];
}

/** An error on either side reaches whoever iterates the result, so the callback has nothing to do. */
export function through<T>(bytes: Bytes, transform: Transform): AsyncIterable<T> {
  return pipeline(bytes, transform, () => {});
}

export async function* startingWith<T>(first: T, rest: AsyncIterable<T>): AsyncGenerator<T> {
  yield first;
  yield* rest;
}

/** The items of all the streams, as they come. */
export function merged<T>(streams: AsyncIterable<AsyncIterable<T>> | AsyncIterable<T>[]): AsyncIterable<T> {
  const all = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const closed = new AbortController();
  all.on("close", () => closed.abort());
  setMaxListeners(0, all, closed.signal);
  let open = 0;
  async function each<Item>(items: AsyncIterable<Item> | Item[], take: (item: Item) => unknown): Promise<void> {
    open++;
    try {
      for await (const item of items) await take(item);
    } catch (error) {
      all.destroy(error as Error);
    }
    if (--open === 0) all.end();
  }
  const write = (item: T): unknown => all.write(item) || once(all, "drain", { signal: closed.signal });
  void each(streams, (stream) => void each(stream, write));
  return all;
}

export function decode(bytes: Bytes): AsyncIterable<string> {
  return through(bytes, new DecodeStream(ENCODING));
}

/** For a format that is read as bytes, and that an editor may have saved in UTF-16. It says whether one did. */
export async function outOfUtf16(saved: Bytes): Promise<[bytes: Bytes, isRecoded: boolean]> {
  const [head, bytes] = await peek(saved, 2, (chunk) => chunk.length);
  const isUtf16 = ["fffe", "feff"].includes(Buffer.concat(head, 2).toString("hex"));
  async function* recoded(): Bytes {
    for await (const text of decode(bytes)) yield Buffer.from(text);
  }
  return [isUtf16 ? recoded() : bytes, isUtf16];
}

export function textOf(content: Buffer): string {
  return decodeBuffer(content, ENCODING);
}

export async function* counted(bytes: Bytes, count: (length: number) => void): Bytes {
  for await (const chunk of bytes) {
    count(chunk.length);
    yield chunk;
  }
}

export async function* inChunks(content: Uint8Array): Bytes {
  for (let start = 0; start < content.length; start += CHUNK_BYTES) yield content.subarray(start, start + CHUNK_BYTES);
}

export async function whole(bytes: Bytes): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of bytes) {
    checkDocumentSize((length += chunk.length));
    chunks.push(chunk);
  }
  // What `inChunks` cut up needs no copy.
  const isOnePiece = chunks.every((chunk, index) => index === 0 || follows(chunk, chunks[index - 1]));
  return length > 0 && isOnePiece ? Buffer.from(chunks[0].buffer, chunks[0].byteOffset, length) : Buffer.concat(chunks);
}

function follows(chunk: Uint8Array, previous: Uint8Array): boolean {
  return chunk.buffer === previous.buffer && chunk.byteOffset === previous.byteOffset + previous.length;
}
