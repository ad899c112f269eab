import type { NotRead } from "../../core/document";
import { columnKey } from "../../table";
import { type Cell, hasUrl, isUrlCell, isUrlHeading, mentionsUrl, type Row } from "./row";

export interface Layout {
  header?: Row;
  /** The columns whose every cell should be a URL, from 0. Any other cell is searched as prose is. */
  urlColumns: number[];
  /** Whether the user chose the one column to read. */
  isNarrowed: boolean;
  /** Whether a row without a URL is a fault. */
  expectsUrls: boolean;
}

/** Finds the header under any titles, and the columns of URLs, from a table's first rows. */
export function findLayout(head: Row[], chosen: string | undefined): Layout | Pick<NotRead, "error"> {
  const rows = head.filter(({ cells }) => cells.length > 0);
  const isChosen = ({ text }: Cell): boolean => chosen !== undefined && columnKey(text) === columnKey(chosen);
  const header = findHeaderRow(rows, (cell) => isChosen(cell) || isUrlHeading(cell.text));
  const headings = header?.cells ?? [];

  if (chosen !== undefined) {
    const column = headings.find(isChosen)?.column ?? columnNumbered(chosen);
    const exists = rows.length === 0 || rows.some(({ cells }) => cells.some((cell) => cell.column === column));
    return exists ? { header, urlColumns: [column], isNarrowed: true, expectsUrls: true } : noSuch(chosen, headings);
  }

  const body = rows.filter(({ line }) => line > (header?.line ?? 0));
  const urlColumns = findUrlColumns(headings, body);
  const expectsUrls = urlColumns.length > 0 || body.filter(hasUrl).length >= body.length / 2;
  return { header, urlColumns, isNarrowed: false, expectsUrls };
}

/** Only a heading can say that a cell is meant as a URL. `URL` comes before `Redirect URL`. */
function findUrlColumns(headings: Cell[], body: Row[]): number[] {
  const named = headings.filter(({ text }) => isUrlHeading(text));
  const mentioning = headings.filter((cell) => mentionsUrl(cell.text) && !named.includes(cell));
  const filled = headings.filter(({ column }) => holdsUrls(body, column));
  const columns = filled.length > 0 ? [...named, ...mentioning].filter((cell) => filled.includes(cell)) : named;
  return columns.map(({ column }) => column);
}

function holdsUrls(rows: Row[], column: number): boolean {
  const cells = rows.flatMap((row) => row.cells.filter((cell) => cell.column === column && cell.text !== "-"));
  return cells.length > 0 && cells.filter(isUrlCell).length >= cells.length / 2;
}

/** Of the rows above the data, the widest that names a column of URLs, or else the widest. */
function findHeaderRow(rows: Row[], isNamed: (cell: Cell) => boolean): Row | undefined {
  const namesColumn = ({ cells }: Row): boolean => cells.some(isNamed);
  const [first = rows.length, second = rows.length] = rows.flatMap((row, index) => (hasUrl(row) ? [index] : []));
  // A title may hold a URL too, so a header may follow the first one, if it names its column.
  const above = [...rows.slice(0, first), ...rows.slice(first + 1, second).filter(namesColumn)];

  // Over data of several columns, a row of one cell is a title, unless there is no other.
  const hasSeveralColumns = ((rows[second] ?? rows[first])?.cells.length ?? 2) > 1;
  const candidates = hasSeveralColumns && above.length > 1 ? above.filter(({ cells }) => cells.length > 1) : above;
  return widest(candidates.some(namesColumn) ? candidates.filter(namesColumn) : candidates);
}

function widest(rows: Row[]): Row | undefined {
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  // In a single column, the heading is the last of the titles.
  return width === 1 ? rows.at(-1) : rows.find(({ cells }) => cells.length === width);
}

function columnNumbered(chosen: string): number {
  return /^[1-9]\d*$/.test(chosen) ? Number(chosen) - 1 : -1;
}

function noSuch(chosen: string, headings: Cell[]): Pick<NotRead, "error"> {
  const names = headings.map(({ text }) => text);
  // Where two columns share a name, only their numbers tell them apart.
  const columns = new Set(names).size === names.length ? names : headings.map(({ column }) => String(column + 1));
  const choice = columns.length > 0 ? `Choose one of: ${columns.join(", ")}.` : "Choose one by its number.";
  return { error: { code: "unknown-column", message: `There is no column "${chosen}". ${choice}`, columns } };
}
