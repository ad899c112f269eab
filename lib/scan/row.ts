import { SKIPPED, type Source } from "../core/document";
import { MISLEADING_LINK_TEXT } from "../core/verdict/result";
import { isNotRead, type Row, type Unread } from "../core/verdict/row";
import type { Verdict } from "../core/verdict/verdict";

export type ScanRow = Row;

export const OUTCOMES = ["malicious", "suspicious", "unknown", "benign", "skipped", "error"] as const;
export type Outcome = Verdict | "skipped" | "error";

export function outcomeOf(row: ScanRow): Outcome {
  if (!("error" in row)) return row.verdict;
  return row.verdict ?? (row.error.code === SKIPPED ? "skipped" : "error");
}

export function noOutcomes(): Record<Outcome, number> {
  return { malicious: 0, suspicious: 0, unknown: 0, benign: 0, skipped: 0, error: 0 };
}

/** Whether a file, a sheet or an attachment could not be read to its end, as against one bad row of it. */
export function isUnreadFile(row: ScanRow): row is Unread {
  return isNotRead(row) && row.input === undefined && row.source.line === undefined;
}

export function hasMisleadingText(row: ScanRow): boolean {
  return !("error" in row) && row.reasons.some(({ code }) => code === MISLEADING_LINK_TEXT);
}

/** The URL that was judged, or the text that could not be. */
export function subjectOf(row: ScanRow): string {
  return "error" in row ? (row.input ?? "") : row.url;
}

/** Why the row has its verdict, or has none. */
export function messagesOf(row: ScanRow): string[] {
  return "error" in row ? [row.error.message] : row.reasons.map(({ message }) => message);
}

/** `mail.eml › HTML`, `inbox.mbox › message 2 › Text`, or `access.log:17`. */
export function placeOf({ file, message = 1, part, line }: Source): string {
  return file + (message > 1 ? ` › message ${message}` : "") + (part ? ` › ${part}` : "") + (line ? `:${line}` : "");
}
