// What a reader hands the core. It is plain data, and holds no verdict.
import type { Submission } from "./input/target";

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

/** A link or a request. */
export interface Found {
  source: Source;
  submission: Submission;
  /** What a reader sees in its place. */
  linkText?: string;
}

/** Something that was not read, and why. `columns` are the choices when a table needs its column named. */
export interface NotRead {
  source: Source;
  error: { code: string; message: string; columns?: string[] };
  input?: string;
  /** Of a page or a script with a hidden side: how it came, and whether its scripts show any target. */
  page?: { isAttachment: boolean; showsTarget: boolean };
}

/** The code for what is in order but holds nothing that can be judged, such as a signature or `OPTIONS *`. */
export const SKIPPED = "skipped";

/** With its name in lower case, and its value unfolded but not decoded. */
export type Header = [name: string, value: string];

/** An e-mail, whichever way it was saved or shown. */
export interface Message {
  source: Source;
  /** From the top down. */
  headers: Header[];
  subject?: string;
  date?: string;
  /** The words that its reader sees. */
  text: string;
  attachments: { name: string; type?: string }[];
  /** Its links, what was not read of it, and the messages attached to it. */
  items: Item[];
}

/** A document is a list of these. */
export type Item = Found | NotRead | Message;

/** The items with each message replaced by all that it holds. */
export function leavesOf(items: Item[]): (Found | NotRead)[] {
  return items.flatMap((item) => ("items" in item ? leavesOf(item.items) : item));
}
