import { CSV_HEADER, toCsv } from "../scan/csv";
import { defang, defangSchemes, printable } from "../scan/inert-text";
import { messagesOf, outcomeOf, placeOf, type ScanRow, subjectOf } from "../scan/row";
import { formatProbability } from "../verdict/result";

export interface Format {
  header: string;
  rows(rows: ScanRow[]): string;
}

const WIDTHS = [10, 5, 9];
const INDENT = " ".repeat(WIDTHS.reduce((sum, width) => sum + width + 2, 0));

export const FORMATS = {
  table: {
    header: columns(["VERDICT", "SCORE", "ATTACK"], "URL, AND WHERE IT WAS"),
    rows: (rows) => rows.map(tableRow).join(""),
  },
  csv: { header: CSV_HEADER, rows: toCsv },
  jsonl: { header: "", rows: (rows) => rows.map(jsonLine).join("") },
} satisfies Record<string, Format>;

export function jsonLine(value: object): string {
  return `${printable(JSON.stringify(value))}\n`;
}

/** Rows stream out, so the one column of unknown width comes last. */
function tableRow(row: ScanRow): string {
  const { client, time, status } = row.source;
  const result = "error" in row ? undefined : row;
  const subject = [result?.method, result ? defang(result.url) : defangSchemes(subjectOf(row))]
    .filter(Boolean)
    .join(" ");
  const where = [placeOf(row.source), client, time, status].filter(Boolean).join(", ");
  const cells = [
    outcomeOf(row),
    result ? formatProbability(result.probability) : "",
    result?.detectors.request?.kind ?? "",
  ];
  const notes = messagesOf(row).map((message) => `${INDENT}${printable(defangSchemes(message))}\n`);
  return columns(cells, `${subject}  (${where})`.trimStart()) + notes.join("");
}

function columns(cells: string[], last: string): string {
  return `${[...cells.map((cell, index) => cell.padEnd(WIDTHS[index])), printable(last)].join("  ")}\n`;
}
