import type { Unread } from "../entry";
import { isUrl } from "../text/is-url";
import type { Cell, Row } from "./cell";
import { headingWords, isUrlHeading, mentionsUrl } from "./headings";

export interface Layout {
  header?: Row;
  /** The column of URLs, from 0. Where none is named, every cell is searched. */
  column?: number;
  /** Whether a row without a URL is a fault. */
  expectsUrls: boolean;
}

/** Finds the header under any titles, and the column of URLs, from a table's first rows. */
export function findLayout(head: Row[], chosen: string | undefined): Layout | Pick<Unread, "error"> {
  const rows = head.filter(({ cells }) => cells.length > 0);
  const isChosen = ({ text }: Cell): boolean => chosen !== undefined && headingWords(text) === headingWords(chosen);
  const header = findHeader(rows, (cell) => isChosen(cell) || isUrlHeading(cell.text));
  const headings = header?.cells ?? [];
  const body = rows.filter(({ line }) => line > (header?.line ?? 0));

  if (chosen !== undefined) {
    const number = /^[1-9]\d*$/.test(chosen) ? Number(chosen) - 1 : -1;
    const column = headings.find(isChosen)?.column ?? number;
    const exists = rows.some(({ cells }) => cells.some((cell) => cell.column === column));
    if (exists || rows.length === 0) return { header, column, expectsUrls: true };
    return askForColumn("unknown-column", `There is no column "${chosen}".`, headings);
  }

  const filled = headings.filter(({ column }) => holdsUrls(body, column));
  const named = headings.filter(({ text }) => isUrlHeading(text));
  const ranked = [
    named.filter((cell) => filled.includes(cell)),
    filled.filter(({ text }) => mentionsUrl(text)),
    filled,
    named,
  ];
  const candidates = ranked.find((cells) => cells.length > 0) ?? [];
  if (candidates.length > 1) return askForColumn("ambiguous-column", "Several columns hold URLs.", candidates);
  // Only a heading can say that the other columns do not matter.
  const column = candidates.find(({ text }) => mentionsUrl(text))?.column;
  return { header, column, expectsUrls: column !== undefined || body.filter(hasUrl).length >= body.length / 2 };
}

/** The first of the widest rows above the URLs. A title may hold a URL too, so a named heading may follow one. */
function findHeader(rows: Row[], isNamed: (cell: Cell) => boolean): Row | undefined {
  const [first = rows.length, second = rows.length] = rows.flatMap((row, index) => (hasUrl(row) ? [index] : []));
  const candidates = rows.filter(
    (row, index) => index < first || (index > first && index < second && row.cells.some(isNamed)),
  );
  const dataWidth = rows[second]?.cells.length ?? rows[first]?.cells.length ?? 2;
  const wideEnough = candidates.filter(
    ({ cells }) => cells.length >= Math.min(2, dataWidth) || candidates.length === 1,
  );
  const named = wideEnough.filter(({ cells }) => cells.some(isNamed));
  const pool = named.length > 0 ? named : wideEnough;
  const widest = Math.max(...pool.map(({ cells }) => cells.length));
  // In a single column, the heading is the last of the titles.
  return pool[widest === 1 ? "findLast" : "find"](({ cells }) => cells.length === widest);
}

function hasUrl({ cells }: Row): boolean {
  return cells.some(isUrlCell);
}

function isUrlCell({ text, link }: Cell): boolean {
  return link !== undefined || isUrl(text.split(/\s/, 1)[0]);
}

function holdsUrls(rows: Row[], column: number): boolean {
  const cells = rows.flatMap((row) => row.cells.filter((cell) => cell.column === column && cell.text !== "-"));
  return cells.length > 0 && cells.filter(isUrlCell).length >= cells.length / 2;
}

function askForColumn(code: string, problem: string, headings: Cell[]): Pick<Unread, "error"> {
  const names = headings.map(({ text }) => text);
  // Where two columns share a name, only their numbers tell them apart.
  const columns = new Set(names).size === names.length ? names : headings.map(({ column }) => String(column + 1));
  const choice = columns.length > 0 ? `Choose one of: ${columns.join(", ")}.` : "Choose one by its number.";
  return { error: { code, message: `${problem} ${choice}`, columns } };
}
