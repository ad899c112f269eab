import Papa from "papaparse";

export const DELIMITERS = [",", ";", "\t", "|"];
/** How much of a file's top is searched for its header. */
const TOP = { characters: 1 << 16, rows: 200 };

export interface Header {
  delimiter: string;
  /** Among the rows, from 0. */
  index: number;
  cells: string[];
}

export interface TableRow {
  /** Its number in the file, counted from 1. */
  row: number;
  cell(column: string): string | undefined;
}

/** One spelling for `Request_URL`, `requestUrl`, `"Request URL:"` and the `# id` of a header written as a comment. */
export function columnKey(heading: string): string {
  return heading.replace(/[^\p{L}\p{N}]+/gu, "").toLowerCase();
}

/**
 * Finds the header of delimited text, whatever its delimiter and whatever stands above it. A title may read as a
 * header too ("Links, May"), so the one with most rows of its own width under it wins.
 */
export function findHeader(text: string, isHeader: (cells: string[]) => boolean): Header | undefined {
  const top = text.slice(0, TOP.characters);
  const candidates = DELIMITERS.flatMap((delimiter) => {
    const rows = parse(top, delimiter, TOP.rows).data;
    const index = rows.findIndex(isHeader);
    if (index < 0) return [];
    const alike = rows.slice(index).filter((cells) => cells.length === rows[index].length).length;
    return { header: { delimiter, index, cells: rows[index] }, alike };
  });
  return candidates.sort((a, b) => b.alike - a.alike)[0]?.header;
}

/** Reads a CSV whose header has the required columns. A malformed row is an error that names `file` and the row. */
export function findTable(text: string, file: string, required: string[]): TableRow[] | undefined {
  const header = findHeader(text, (cells) => required.every((name) => indexIn(cells, name) >= 0));
  if (!header) return undefined;
  const { data, errors } = parse(text, header.delimiter);
  if (errors.length) throw new Error(`${file}, row ${(errors[0].row ?? 0) + 1}: ${errors[0].message}.`);

  const indexes: Record<string, number> = {};
  const indexOf = (column: string): number => (indexes[column] ??= indexIn(header.cells, column));
  const isHeading = (cell = "", name: string): boolean =>
    cell.length < 2 * name.length + 8 && columnKey(cell) === columnKey(name);

  return data.flatMap((cells, index) => {
    // Files that were joined repeat their header.
    const isHeaderAgain = required.every((name) => isHeading(cells[indexOf(name)], name));
    if (index <= header.index || isHeaderAgain || isBlank(cells)) return [];
    if (cells.slice(header.cells.length).some((cell) => cell.trim())) {
      const advice = `Quote a value that holds "${header.delimiter}".`;
      throw new Error(`${file}, row ${index + 1}: more cells than the header. ${advice}`);
    }
    return { row: index + 1, cell: (column: string) => cells[indexOf(column)]?.replace(/\r$/, "") };
  });
}

function parse(text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> {
  // Files that were joined, or added to on another system, mix their line ends.
  return Papa.parse<string[]>(text, { delimiter, newline: text.includes("\n") ? "\n" : "\r", preview });
}

function indexIn(headings: string[], column: string): number {
  return headings.map(columnKey).indexOf(columnKey(column));
}

/** Whether a row holds nothing: it is empty, or a rule or remark of the kind that URLhaus writes. */
function isBlank(cells: string[]): boolean {
  return cells.every((cell) => !cell.trim()) || /^#(?:[#\s]|$)/.test(cells[0]);
}
