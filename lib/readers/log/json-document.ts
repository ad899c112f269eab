import type { Token } from "stream-json/core/parser.js";
import type { Context, Entry } from "../entry";
import { checkDocumentSize, MAX_DOCUMENT_BYTES } from "../limits";
import { JsonReader, MAX_JSON_DEPTH } from "./json";
import { parseJson } from "./json-line";

/** Strings in lists deeper than this are a field of their record, as Caddy's `request.headers.User-Agent` is. */
const DEPTH_OF_LISTS = 2;
/** A HAR names each page by the address that its first entry has too. */
const REPEATED = /^log\.pages\[/;

/** A value that is read by itself, and then forgotten. */
export interface Item {
  value: unknown;
  path: string;
  line: number;
}

/** Whether text is JSON, and not JSON Lines, which are read as a log so that a bad line costs only itself. */
export async function isJsonDocument(start: string): Promise<boolean> {
  if (!/^\s*[[{]/.test(start)) return false;
  const [first, second] = start
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  if (second && parseJson(first)) return false;
  try {
    (await tokenizer())(start);
    return true;
  } catch {
    return false;
  }
}

/** Reads JSON of any size, a HAR on one line too. */
export async function* readJsonDocument(
  chunks: AsyncIterable<string>,
  context: Context,
  firstLine = 1,
): AsyncGenerator<Entry> {
  const reader = new JsonReader(context.fields);
  for await (const { value, path, line } of itemsOfJson(chunks, { firstLine })) {
    if (!REPEATED.test(path)) yield* reader.read(value, { ...context.source, line }, path);
  }
}

/**
 * The items of a document's outermost lists, and the values at any path that `alsoAt` matches. Only one is held at a
 * time, and what lies around them comes after them, without them.
 */
export async function* itemsOfJson(
  chunks: AsyncIterable<string>,
  { firstLine = 1, alsoAt }: { firstLine?: number; alsoAt?: RegExp } = {},
): AsyncGenerator<Item> {
  const tokensOf = await tokenizer();
  const splitter = new Splitter(firstLine, alsoAt);
  for await (const chunk of chunks) {
    for (const line of chunk.split(/(?<=\n)/)) {
      for (const item of splitter.add(tokensOf(line))) yield item;
      if (line.endsWith("\n")) splitter.line++;
    }
  }
  yield* splitter.add(tokensOf(null));
}

/** Gives the tokens that each piece of text completes. Null ends the text. */
async function tokenizer(): Promise<(text: string | null) => Token[]> {
  const [{ jsonParser }, { none }] = await Promise.all([
    import("stream-json/core/parser.js"),
    import("stream-chain/defs.js"),
  ]);
  const limits = { maxDepth: MAX_JSON_DEPTH, maxPackedLength: MAX_DOCUMENT_BYTES };
  const parse = jsonParser({ jsonStreaming: true, streamValues: false, ...limits });
  return (text) => {
    const tokens = parse((text ?? none) as string);
    return typeof tokens === "object" ? (tokens as { values: Token[] }).values : [];
  };
}

interface Open extends Item {
  value: unknown[] | Record<string, unknown>;
  /** The key, or the index, of the next value in it. */
  key: string | number;
}

/** Builds values from tokens, and splits off the items of each outermost list. */
class Splitter {
  private readonly open: Open[] = [];
  private heldLength = 0;

  constructor(
    public line: number,
    private readonly alsoAt?: RegExp,
  ) {}

  *add(tokens: Token[]): Generator<Item> {
    for (const token of tokens) {
      if (token.name === "keyValue") this.open.at(-1)!.key = token.value;
      else if (token.name === "startArray") this.open.push({ value: [], key: 0, ...this.here() });
      else if (token.name === "startObject") this.open.push({ value: Object.create(null), key: "", ...this.here() });
      else if (token.name === "endArray" || token.name === "endObject") yield* this.place(this.open.pop()!);
      else if ("value" in token) yield* this.place({ value: token.value, ...this.here() });
    }
  }

  private here(): Pick<Item, "path" | "line"> {
    const { path, key } = this.open.at(-1) ?? { path: "", key: "" };
    return { path: typeof key === "number" ? `${path}[${key}]` : path ? `${path}.${key}` : key, line: this.line };
  }

  private *place(item: Item): Generator<Item> {
    const parent = this.open.at(-1);
    const isInOutermostList = this.open.findIndex(({ value }) => Array.isArray(value)) === this.open.length - 1;
    const isRecord = typeof item.value === "object" || this.open.length <= DEPTH_OF_LISTS;
    if (
      !parent ||
      (isInOutermostList && isRecord) ||
      (typeof item.value === "object" && this.alsoAt?.test(item.path))
    ) {
      this.heldLength = 0;
      yield item;
    } else {
      checkDocumentSize((this.heldLength += 16 + (typeof item.value === "string" ? item.value.length : 0)));
      // A key that comes twice must not hide its first value.
      if (parent.key in parent.value) yield item;
      else (parent.value as Record<string, unknown>)[parent.key] = item.value;
    }
    if (typeof parent?.key === "number") parent.key++;
  }
}
