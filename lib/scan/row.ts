import { MISLEADING_LINK_TEXT, type Result, type Verdict } from "../core/verdict/result";
import { type Passed, SKIPPED, type Source, type Unread } from "../readers/entry";
import type { MessageRow } from "./groups/counts";

/** A batch result, or the error in its place, with where it came from. */
export type ScanRow = (Result & { source: Source; method?: string }) | Unread;

/** A stretch of the input: its rows, why each of its other lines has none, and the messages that end in it. */
export interface Batch {
  rows: ScanRow[];
  passed: Passed["passed"][];
  messages: MessageRow[];
}

export const OUTCOMES = ["malicious", "suspicious", "unknown", "benign", "skipped", "error"] as const;
export type Outcome = Verdict | "skipped" | "error";

export function outcomeOf(row: ScanRow): Outcome {
  if (!("error" in row)) return row.verdict;
  return row.verdict ?? (row.error.code === SKIPPED ? "skipped" : "error");
}

export function noOutcomes(): Record<Outcome, number> {
  return { malicious: 0, suspicious: 0, unknown: 0, benign: 0, skipped: 0, error: 0 };
}

export function isFlagged(outcome: Outcome): boolean {
  return outcome === "malicious" || outcome === "suspicious";
}

/** Whether a row stands for something that may hold a link and was not judged. A scan with one is not clean. */
export function isNotRead(row: ScanRow): row is Unread {
  return "error" in row && row.error.code !== SKIPPED;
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
