import { InputError, type Submission } from "../../input/target";
import type { UnpackBudget } from "./limits";

/** Where a URL came from. */
export interface Source {
  file: string;
  /** The sheet, or the part of a message, outermost first: `forwarded.eml › HTML`. */
  part?: string;
  /** The line of a text file or the row of a sheet, from 1. */
  line?: number;
  column?: string;
  client?: string;
  time?: string;
  status?: number;
}

/** Something to judge. `linkText` is what a reader sees in its place. */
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
}

/** A line that holds nothing to judge. It is counted, not listed. */
export interface Passed {
  passed: "blank" | "heading" | "comment" | "text";
}

export type Entry = Found | Unread | Passed;

/** What a reader knows about the file, or the file inside a file, that it reads. */
export interface Context {
  source: Source;
  name: string;
  /** The table column that the user chose: a name, or a number from 1. */
  column?: string;
  isAttachment?: boolean;
  /** How many messages and archives lie around it. */
  depth: number;
  budget: UnpackBudget;
}

export type Bytes = AsyncIterable<Uint8Array>;

/** The code for what is in order but holds nothing that can be judged, such as a picture or `OPTIONS *`. */
export const SKIPPED = "skipped";
/** The code for a line or row that is malformed. */
export const BAD_ROW = "bad-row";

export function withPart(source: Source, part: string): Source {
  return { ...source, part: source.part ? `${source.part} › ${part}` : part };
}

/** Says what stopped a file, or a part of one, from being read to its end. */
export function unreadable(source: Source, error: unknown): Unread {
  if (error instanceof InputError) return { source, error: { code: error.code, message: error.message } };
  const cause = error instanceof Error ? error.message : String(error);
  return { source, error: { code: "unreadable-file", message: `The file could not be read (${cause}).` } };
}
