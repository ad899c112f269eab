import { extended } from "../extended";
import { InputError, type Submission } from "../core/input/target";
import type { UnpackBudget } from "./limits";

/** Where a URL came from. */
export interface Source {
  file: string;
  /** Which of the file's messages it is in, from 1. An attached message counts as part of its own. */
  message?: number;
  /** The sheet, the page, or the part of a message or an archive, outermost first: `forwarded.eml › HTML`. */
  part?: string;
  /** The line of a text file or the row of a sheet, from 1. */
  line?: number;
  /** The column of a table, or the path in JSON. */
  column?: string;
  client?: string;
  time?: string;
  status?: number;
}

export interface Link {
  url: string;
  /** What a reader sees in its place. */
  linkText?: string;
}

/** Something to judge. */
export interface Found {
  source: Source;
  submission: Submission;
  linkText?: string;
}

/** Something that was not read, and why. `columns` are the choices when a table needs its column named. */
export interface Unread {
  source: Source;
  error: { code: string; message: string; columns?: string[] };
  input?: string;
  /** Where hiding from the reader is itself a finding, as it is for an attachment's script. */
  verdict?: "suspicious";
}

/** A line that holds nothing to judge. It is counted, not listed. */
export interface Passed {
  passed: "blank" | "heading" | "comment" | "text";
}

/** What a message says of itself. */
export interface Envelope {
  /** The address in From. */
  from?: string;
  subject?: string;
  date?: string;
  /** Its Authentication-Results headers, from the top down. */
  authentication: string[];
}

/** The entries of a message stand between these two, and those of an attached message between another pair. */
export type MessageMark = { opens: Envelope; at: Source } | { closes: true };

export type Entry = Found | Unread | Passed | MessageMark;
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
export interface Context extends ReadOptions, Pick<Part, "name" | "type"> {
  source: Source;
  isAttachment?: boolean;
  /** How many messages and archives lie around it. */
  depth: number;
  budget: UnpackBudget;
  /** Numbers the messages of the whole file. */
  nextMessage(): number;
  /** Reads a part of any kind. It never throws, so a bad part costs only itself. */
  readPart(part: Part, around: Context): AsyncIterable<Entry>;
}

/** The code for what is in order but holds nothing that can be judged, such as a signature or `OPTIONS *`. */
export const SKIPPED = "skipped";
/** The code for a line or row that is malformed. */
export const BAD_ROW = "bad-row";

export function withPart(source: Source, part: string): Source {
  return extended(source, { part: source.part ? `${source.part} › ${part}` : part });
}

export function found(source: Source, { url, linkText }: Link): Found {
  return { source, submission: { url }, linkText };
}

export function notRead(source: Source, code: string, message: string, input?: string): Unread {
  return { source, error: { code, message }, input };
}

/** Says what stopped a file, or a part of one, from being read to its end. */
export function unreadable(source: Source, error: unknown): Unread {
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
