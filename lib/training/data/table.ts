import Papa from "papaparse";

const DELIMITERS = [",", ";", "\t", "|"];
const HEADER_SEARCH_ROWS = 20;

export interface TableRow {
  /** Its number in the file, counted from 1. */
  row: number;
  cell(column: string): string | undefined;
}

// URLhaus writes its header as a comment.
const columnName = (cell: string): string => cell.replace(/^\s*#/, "").trim().toLowerCase();

/** Whether a row holds nothing: it is empty, or a rule or remark of the kind that URLhaus writes. */
const isBlank = (cells: string[]): boolean => cells.every((cell) => !cell.trim()) || /^#(?:[#\s]|$)/.test(cells[0]);

/** Reads a CSV whose header has the required columns, whatever its separator and whatever stands above it. */
export function findTable(text: string, file: string, required: string[]): TableRow[] | undefined {
  // Files that were joined, or added to on another system, mix their line ends.
  const newline = text.includes("\n") ? "\n" : "\r";
  for (const delimiter of DELIMITERS) {
    const top = Papa.parse<string[]>(text.slice(0, 1 << 16), { delimiter, newline, preview: HEADER_SEARCH_ROWS }).data;
    const headerAt = top.findIndex((cells) => required.every((name) => cells.map(columnName).includes(name)));
    if (headerAt < 0) continue;

    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline });
    if (errors.length) throw new Error(`${file}, row ${(errors[0].row ?? 0) + 1}: ${errors[0].message}.`);
    const columns = data[headerAt].map(columnName);
    return data.flatMap((cells, index) => {
      const isHeaderAgain = required.every((name) => columnName(cells[columns.indexOf(name)] ?? "") === name);
      if (index <= headerAt || isHeaderAgain || isBlank(cells)) return [];
      if (cells.slice(columns.length).some((cell) => cell.trim())) {
        throw new Error(
          `${file}, row ${index + 1}: more cells than the header. Quote a value that holds "${delimiter}".`,
        );
      }
      return { row: index + 1, cell: (column: string) => cells[columns.indexOf(column)]?.replace(/\r$/, "") };
    });
  }
  return undefined;
}
