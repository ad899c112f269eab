import type { Reason, Verdict } from "../../core/verdict/result";
import type { Source, Unread } from "../../readers/entry";
import { isFlagged, noOutcomes, type Outcome, outcomeOf, type ScanRow } from "../row";

/** What any group of rows says of them. */
export interface Counted {
  /** The worst of its rows, and at best `unknown` where one is an error. */
  verdict: Verdict | "skipped";
  probability: number;
  rows: number;
  outcomes: Record<Outcome, number>;
  /** The row with the highest probability. Null where none was judged. */
  worst: { url: string; verdict: Verdict; probability: number; reasons: Reason[]; source: Source } | null;
}

export interface UnreadPart {
  /** Empty for the whole of it. */
  part: string;
  code: string;
  message: string;
  /** The start of a link that could not be judged. */
  input?: string;
}

/** A message, with all that is attached to it. Its verdict and its reasons are those of the whole message. */
export interface MessageRow extends Counted {
  /** Of the message that decided, which in a forwarded report is the attached one. */
  from?: string;
  subject?: string;
  date?: string;
  /** Who sent the outer message, where an attached one decided. */
  forwardedBy?: string;
  verdict: Verdict;
  reasons: Reason[];
  unread: UnreadPart[];
  /** Its rows have the same `file` and `message`. Without `message`, this stands for what a file holds outside any. */
  source: Source;
}

const BY_SEVERITY = ["malicious", "suspicious", "error", "unknown", "benign", "skipped"] as const;

export function toUnreadPart({ source, error: { code, message }, input }: Unread): UnreadPart {
  return { part: source.part ?? "", code, message, input };
}

export class Counts {
  private readonly outcomes = noOutcomes();
  private rows = 0;
  private worst: Counted["worst"] = null;

  add(row: ScanRow): void {
    this.rows++;
    this.outcomes[outcomeOf(row)]++;
    if ("error" in row || (this.worst && severityOf(row) <= severityOf(this.worst))) return;
    const { url, verdict, probability, reasons, source } = row;
    // A copy, since a slice of a line would keep its whole chunk of the file alive.
    this.worst = { url, verdict, probability, reasons, source: structuredClone(source) };
  }

  summary(): Counted {
    const { outcomes, rows, worst } = this;
    const outcome = BY_SEVERITY.find((each) => outcomes[each] > 0) ?? "skipped";
    const verdict = outcome === "error" ? "unknown" : outcome;
    return { verdict, probability: worst?.probability ?? 0, rows, outcomes: { ...outcomes }, worst };
  }
}

/** Flagged before unknown before the rest, and then by probability. */
export function severityOf({ verdict, probability }: Pick<Counted, "verdict" | "probability">): number {
  return (isFlagged(verdict) ? 2 : verdict === "unknown" ? 1 : 0) + probability;
}
