import Papa from "papaparse";
import type { Row } from "../task";

const DELIMITERS = [",", ";", "\t", "|"];
const HEADER_SEARCH_ROWS = 20;

export interface TableRow {
  /** Its number in the file, counted from 1. */
  row: number;
  cell(column: string): string | undefined;
}

const columnName = (cell: string): string => cell.trim().toLowerCase();

/** Reads a CSV whose header has the required columns, whatever its separator and whatever stands above it. */
export function readTable(text: string, file: string, required: string[]): TableRow[] {
  for (const delimiter of DELIMITERS) {
    const top = Papa.parse<string[]>(text.slice(0, 1 << 16), { delimiter, preview: HEADER_SEARCH_ROWS }).data;
    const headerAt = top.findIndex((cells) => required.every((name) => cells.map(columnName).includes(name)));
    if (headerAt < 0) continue;

    const { data, errors } = Papa.parse<string[]>(text, { delimiter });
    if (errors.length) throw new Error(`${file}, row ${(errors[0].row ?? 0) + 1}: ${errors[0].message}.`);
    const columns = data[headerAt].map(columnName);
    return data.flatMap((cells, index) => {
      if (index <= headerAt || cells.every((cell) => !cell.trim())) return [];
      if (cells.slice(columns.length).some((cell) => cell.trim())) {
        throw new Error(
          `${file}, row ${index + 1}: more cells than the header. Quote a value that holds "${delimiter}".`,
        );
      }
      return { row: index + 1, cell: (column: string) => cells[columns.indexOf(column)] };
    });
  }
  throw new Error(`${file} has no header with the columns ${required.join(" and ")}.`);
}

export function readLabelledCsv(text: string, file: string, source: string): Row[] {
  return readTable(text, file, ["url", "label"]).map(({ row, cell }) => {
    const written = cell("label")?.trim() ?? "";
    const label = /^([01])([.,]0+)?$/.exec(written)?.[1];
    if (!label) {
      throw new Error(`${file}, row ${row}: the label ${JSON.stringify(written)} is not 0 (benign) or 1 (malicious).`);
    }
    return {
      url: cell("url") ?? "",
      method: cell("method")?.trim().toUpperCase(),
      body: cell("body"),
      label: label === "1" ? 1 : 0,
      kind: cell("kind")?.trim().toLowerCase(),
      date: cell("date")?.trim(),
      source,
    };
  });
}
