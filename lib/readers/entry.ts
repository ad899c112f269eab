import type { Found, Item, NotRead, Source } from "../core/document";
import { InputError } from "../core/input/target";
import type { UnpackBudget } from "./limits";
import type { ChosenFields } from "./log/chosen-fields";
import type { LastHeader } from "./text/last-header";

export interface Link {
  url: string;
  /** What a reader sees in its place. */
  linkText?: string;
}

/** A line that holds nothing to judge. It is counted, not listed. */
export interface Passed {
  passed: "blank" | "heading" | "comment" | "text";
}

export type Entry = Item | Passed;
export type Entries = AsyncIterable<Entry> | Iterable<Entry>;
export type Bytes = AsyncIterable<Uint8Array>;

/** What the user says about a file that does not explain itself. */
export interface ReadOptions {
  /** The one column of a table to read: a name, or a number from 1. */
  column?: string;
  /** What a log's fields mean: `url=req.target,client=peer`, by name or by number from 1. */
  fields?: string;
}

/** A file inside a file: an attachment, a member of an archive, a picture in a document. */
export interface Part {
  name: string;
  /** The media type that it is said to have. */
  type?: string;
  content(): Uint8Array | Promise<Bytes>;
}

/** What a reader knows about the file, or the part, that it reads. */
export interface Context extends Pick<ReadOptions, "column">, Pick<Part, "name" | "type"> {
  fields?: ChosenFields;
  /** Shared by the files that a log is rotated through. */
  lastHeader?: LastHeader;
  source: Source;
  isAttachment?: boolean;
  /** Whether a second message may be open, and a row may wait for the message after its own. */
  readsAhead?: boolean;
  /** How many messages and archives lie around it. */
  depth: number;
  budget: UnpackBudget;
  /** Numbers the messages of the whole file. */
  nextMessage(): number;
  /** Reads a part of any kind. It never throws, so a bad part costs only itself. */
  readPart(part: Part, around: Context): AsyncIterable<Entry>;
}

/** The code for a line or row that is malformed. */
export const BAD_ROW = "bad-row";

/** Once a row, a spread that adds keys would cost a log 6% of its time on Node 20. */
export function sourceWith(source: Source, more: Partial<Source>): Source {
  return Object.assign({}, source, more);
}

export function withPart(source: Source, part: string): Source {
  return sourceWith(source, { part: source.part ? `${source.part} › ${part}` : part });
}

export function found(source: Source, { url, linkText }: Link): Found {
  return { source, submission: { url }, linkText };
}

export function notRead(source: Source, code: string, message: string, input?: string): NotRead {
  return { source, error: { code, message }, input };
}

export function tooManyLinks(source: Source): NotRead {
  return notRead(
    source,
    "too-many-links",
    "It has too many links for one reply, and the rest were not read. Scan it as a file.",
  );
}

/** Says what stopped a file, or a part of one, from being read to its end. */
export function unreadable(source: Source, error: unknown): NotRead {
  if (error instanceof InputError) return notRead(source, error.code, error.message);
  const cause = error instanceof Error ? error.message : String(error);
  return notRead(source, "unreadable-file", `The file could not be read (${cause}).`);
}

/** What stops the reading becomes its last entry. */
export async function* guarded(source: Source, read: () => Entries | Promise<Entries>): AsyncGenerator<Entry> {
  try {
    yield* await read();
  } catch (error) {
    yield unreadable(source, error);
  }
}
