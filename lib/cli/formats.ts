import { formatProbability } from "../core/verdict/verdict";
import { CSV_HEADER, toCsv } from "../scan/csv";
import { groupEvents, rowEvents } from "../scan/ecs/events";
import { groupsToCsv } from "../scan/groups/csv";
import type { GroupBy, GroupRows, MessageRow } from "../scan/groups/groups";
import { defang, defangSchemes, printable } from "../scan/inert-text";
import { messagesOf, outcomeOf, placeOf, type ScanRow, subjectOf } from "../scan/row";
import { groupsToText } from "./group-text";

export interface Format {
  header: string;
  /** `messages` are those that the rows may be in. */
  rows(rows: ScanRow[], messages: MessageRow[]): string;
  /** Where the verdict of each whole message goes among the rows. */
  messages?(messages: MessageRow[]): string;
  /** With their own header. */
  groups<By extends GroupBy>(by: By, rows: GroupRows[By][]): string;
}

const WIDTHS = [10, 5, 9];
const INDENT = " ".repeat(WIDTHS.reduce((sum, width) => sum + width + 2, 0));

export const FORMATS: Record<"table" | "csv" | "jsonl" | "ecs", Format> = {
  table: {
    header: columns(["VERDICT", "SCORE", "ATTACK"], "URL, AND WHERE IT WAS"),
    rows: (rows) => rows.map(tableRow).join(""),
    groups: groupsToText,
  },
  csv: { header: CSV_HEADER, rows: toCsv, groups: groupsToCsv },
  jsonl: { header: "", rows: jsonLines, groups: (_, rows) => jsonLines(rows) },
  ecs: {
    header: "",
    rows: (rows, messages) => jsonLines(rowEvents(rows, messages)),
    messages: (messages) => jsonLines(groupEvents("message", messages)),
    groups: (by, rows) => jsonLines(groupEvents(by, rows)),
  },
};

function jsonLines(values: object[]): string {
  return values.map(jsonLine).join("");
}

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
