import { columnKey } from "../../table";
import { isUrl } from "../../core/input/prose/is-url";

export interface Cell {
  /** From 0. */
  column: number;
  text: string;
  /** Where a spreadsheet's hyperlink leads. */
  link?: string;
}

export interface Row {
  line: number;
  /** Only the cells that hold something. */
  cells: Cell[];
  /** How many cells a row of delimited text has, the empty ones included. */
  width?: number;
  fault?: { message: string; input?: string };
}

const URL_HEADING = /^(?:urls?|uris?|links?|hyperlinks?|href)$/;
const URL_WORD = /\b(?:urls?|uris?|(?:hyper)?links?|href|domains?|web ?sites?)\b/i;

/** `URL` or `Link`. */
export function isUrlHeading(heading: string): boolean {
  return URL_HEADING.test(columnKey(heading));
}

/** `Request URL`, `requestUrl` or `phish_domain`. */
export function mentionsUrl(heading: string): boolean {
  return URL_WORD.test(heading.replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, " "));
}

export function isUrlCell({ text, link }: Cell): boolean {
  return link !== undefined || isUrl(text.split(/\s/, 1)[0]);
}

export function hasUrl({ cells }: Row): boolean {
  return cells.some(isUrlCell);
}
