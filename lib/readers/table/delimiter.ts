import { InputError } from "../../core/input/target";
import { DELIMITERS, findHeader } from "../../table";
import type { Context } from "../entry";
import { isUrl } from "../../core/input/prose/is-url";
import type { Line } from "../text/lines";
import { delimitedRows } from "./delimited";
import { isUrlHeading, type Row } from "./row";

/** The top of a text, as one delimiter splits it. */
interface Split {
  delimiter: string;
  rows: Row[];
  withUrls: Row[];
  /** The rows of the table's own width. */
  alike: Row[];
}

/** Text that nobody calls a table is one only if this share of its rows have one width. */
const ALIKE_SHARE = 0.6;

export function isSaidToBeTable({ name, column }: Context): boolean {
  return /\.[ct]sv$/i.test(name) || column !== undefined;
}

/** The delimiter of a table, or null for text that is none. A header tells it, or else the shape of the rows. */
export async function findDelimiter(head: Line[], context: Context): Promise<string | null> {
  const isDeclared = isSaidToBeTable(context);
  const splits = await Promise.all(DELIMITERS.map((delimiter) => splitBy(delimiter, head, isDeclared)));

  const top = head.map(({ text }) => text).join("\n");
  const header = findHeader(top, (cells) => cells.length > 1 && cells.some(isUrlHeading));
  const headed = splits.find(({ delimiter }) => delimiter === header?.delimiter);
  if (headed && (headed.withUrls.length > 0 || isTableShaped(headed, isDeclared))) return headed.delimiter;

  const tables = splits.filter((split) => isTableShaped(split, isDeclared));
  const certain = tables.filter((split) => context.column !== undefined || !mayBeList(split, head));
  if (certain.length > 0) return certain.sort(byEvidence)[0].delimiter;

  const doubtful = isDeclared && tables.find(({ rows, alike }) => alike.length > 1 && alike.length === rows.length);
  if (!doubtful) return null;
  throw new InputError(
    "ambiguous-column",
    `Without a header, each "${doubtful.delimiter}" may end a cell or be part of a URL. Choose column 1 if this is a table, or name the file .txt if it is a list.`,
  );
}

async function splitBy(delimiter: string, head: Line[], isDeclared: boolean): Promise<Split> {
  const rows: Row[] = [];
  for await (const row of delimitedRows(head, delimiter)) if (row.cells.length > 0) rows.push(row);
  const withUrls = rows.filter(({ cells }) => cells.some(({ text }) => isUrl(text)));
  // Titles and notes have any width, so the rows with a URL say what the table's is.
  const width = commonestWidth(withUrls.length > 0 || !isDeclared ? withUrls : rows);
  return { delimiter, rows, withUrls, alike: width < 2 ? [] : rows.filter((row) => row.width === width) };
}

function commonestWidth(rows: Row[]): number {
  const count = (width: number): number => rows.filter((row) => row.width === width).length;
  return [...new Set(rows.map(({ width }) => width!))].sort((a, b) => count(b) - count(a) || a - b)[0] ?? 0;
}

function isTableShaped({ rows, withUrls, alike }: Split, isDeclared: boolean): boolean {
  const needed = isDeclared ? (withUrls.length || rows.length) / 2 : Math.max(2, rows.length * ALIKE_SHARE);
  return alike.length > 0 && alike.length >= needed;
}

/** Between equals a tab wins, since no URL or sentence holds one. */
function byEvidence(a: Split, b: Split): number {
  return b.alike.length - a.alike.length || Number(b.delimiter === "\t") - Number(a.delimiter === "\t");
}

/** A header or a row with a URL can show that the delimiter is one. A bad line in a list cannot. */
function mayBeList({ delimiter, withUrls, alike }: Split, head: Line[]): boolean {
  const telling = alike.filter((row) => row === alike[0] || withUrls.includes(row));
  return telling.every((row) => mayBeOneUrl(head[row.line - head[0].number].text, delimiter));
}

/** True for `maps.example/@52.5,13.4`. A delimiter after a bare host, or before a space, is no part of a URL. */
function mayBeOneUrl(line: string, delimiter: string): boolean {
  const text = line.trim();
  return delimiter !== "\t" && !text.startsWith('"') && !text.includes(`${delimiter} `) && isUrl(text);
}
