import Papa from "papaparse";
import { printable } from "./inert-text";
import { messagesOf, outcomeOf, subjectOf, type ScanRow } from "./row";

export const COLUMNS =
  "verdict,probability,url,host,kind,codes,reasons,file,part,line,column,client,time,method,status".split(",");
/** A sign that starts a formula: first in the cell, or after a semicolon, at which Excel splits in much of the world. */
const FORMULA = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

export type CsvCell = string | number | null | undefined;

export const CSV_HEADER = `${COLUMNS.join(",")}\r\n`;

/** Rows of CSV in which no cell can run as a formula or steer a terminal. */
export function toCsv(rows: ScanRow[]): string {
  return csvLines(rows.map(cellsOf));
}

export function csvLines(rows: CsvCell[][]): string {
  return rows.length === 0 ? "" : `${Papa.unparse(rows.map((cells) => cells.map(inert)))}\r\n`;
}

export function cellsOf(row: ScanRow): CsvCell[] {
  const { file, message = 1, line, column, client, time, status } = row.source;
  // The columns are fixed, so the number of a message in a mailbox goes before its part.
  const part = [message > 1 && `message ${message}`, row.source.part].filter(Boolean).join(" › ");
  const result = "error" in row ? undefined : row;
  const codes = "error" in row ? [row.error.code] : row.reasons.map(({ code }) => code);
  // prettier-ignore
  return [
    outcomeOf(row), result?.probability, subjectOf(row), result?.host, result?.detectors.request?.kind,
    codes.join(" "), messagesOf(row).join(" "),
    file, part, line, column, client, time, result?.method, status,
  ];
}

function inert(cell: CsvCell): string | number {
  return typeof cell === "string" ? printable(cell).replace(FORMULA, "'") : (cell ?? "");
}
