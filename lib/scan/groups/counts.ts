import type { Source } from "../../core/document";
import type { Finding } from "../../core/verdict/finding";
import type { JudgedMessage } from "../../core/verdict/judge-document";
import type { MessageVerdict } from "../../core/verdict/message/judge-message";
import { toUnreadPart, type UnreadPart } from "../../core/verdict/reply";
import { isNotRead, verdictOfRows } from "../../core/verdict/row";
import { compareVerdicts, type Rated, type Verdict } from "../../core/verdict/verdict";
import { noOutcomes, type Outcome, outcomeOf, OUTCOMES, type ScanRow } from "../row";

/** What any group of rows says of them. */
export interface Counted {
  /** The worst of its rows, and at best `unknown` where one is an error. */
  verdict: Verdict | "skipped";
  probability: number;
  rows: number;
  outcomes: Record<Outcome, number>;
  /** The row with the highest probability. Null where none was judged. */
  worst: { url: string; verdict: Verdict; probability: number; reasons: Finding[]; source: Source } | null;
}

/** A message, with all that is attached to it. Its verdict and its reasons are those of the whole message. */
export interface MessageRow extends Omit<Counted, "verdict">, MessageVerdict {
  unread: UnreadPart[];
  /** Its rows have the same `file` and `message`. Without `message`, this stands for what a file holds outside any. */
  source: Source;
}

export class Counts {
  private readonly outcomes = noOutcomes();
  private rows = 0;
  private rated = verdictOfRows([]);
  worst: Counted["worst"] = null;

  add(row: ScanRow): void {
    this.rows++;
    this.outcomes[outcomeOf(row)]++;
    if ("error" in row) return void (this.rated = verdictOfRows([this.rated, row]));
    if (this.worst && compareVerdicts(row, this.worst) <= 0) return;
    this.rated = verdictOfRows([this.rated, row]);
    const { url, verdict, probability, reasons, source } = row;
    // A copy, since a slice of a line would keep its whole chunk of the file alive.
    this.worst = { url, verdict, probability, reasons, source: structuredClone(source) };
  }

  /** Takes in the summary of later rows. */
  merge({ verdict, probability, rows, outcomes, worst }: Counted): void {
    this.rows += rows;
    for (const outcome of OUTCOMES) this.outcomes[outcome] += outcomes[outcome];
    if (verdict !== "skipped") this.rated = verdictOfRows([this.rated, { verdict, probability }]);
    if (worst && (!this.worst || compareVerdicts(worst, this.worst) > 0)) this.worst = worst;
  }

  summary(): Counted {
    const { outcomes, rows, worst } = this;
    const verdict = outcomes.skipped === rows ? "skipped" : this.rated.verdict;
    return { verdict, probability: worst?.probability ?? 0, rows, outcomes: { ...outcomes }, worst };
  }
}

export function toMessageRow({ rows, ...message }: JudgedMessage): MessageRow {
  const counts = new Counts();
  for (const row of rows) counts.add(row);
  return { ...counts.summary(), ...message, unread: rows.filter(isNotRead).map(toUnreadPart) };
}

/** For sorting groups, of which one with nothing to judge comes last. */
export function compareGroups(a: Counted, b: Counted): number {
  const rated = ({ verdict, probability }: Counted): Rated =>
    verdict === "skipped" ? { verdict: "benign", probability: -1 } : { verdict, probability };
  return compareVerdicts(rated(a), rated(b));
}
