import { maskPasswords } from "../core/input/passwords";
import { judgeMessage, type MessageVerdict } from "../core/verdict/message/judge-message";
import { type Failure, type Result, SUSPICIOUS, verdictOf } from "../core/verdict/result";
import type { Envelope, Source, Unread } from "../readers/entry";
import { Counts, type MessageRow, toUnreadPart } from "./groups/counts";
import { isNotRead, type ScanRow } from "./row";

export function senderDomainOf({ from }: Envelope): string | undefined {
  return /@([^\s@/\\?#:]+)$/.exec(from ?? "")?.[1];
}

/** A message whose rows are still coming. */
export class OpenMessage {
  private readonly links: Result[] = [];
  private readonly unread: Unread[] = [];
  private readonly rows: ScanRow[] = [];
  private readonly attached: OpenMessage[] = [];

  constructor(
    private readonly envelope: Envelope,
    private readonly source: Source,
    private readonly sender?: Result | Failure,
  ) {}

  add(row: ScanRow): void {
    this.rows.push(row);
    if (!("error" in row)) this.links.push(row);
    else if (isNotRead(row)) this.unread.push(row);
  }

  attach(message: OpenMessage): void {
    this.attached.push(message);
  }

  summary(): MessageRow {
    const all = this.withAttached();
    const { verdict, probability, reasons, by } = this.judge();
    const counts = new Counts();
    for (const row of all.flatMap(({ rows }) => rows)) counts.add(row);
    const unread = all.flatMap((message) => message.unread).map(toUnreadPart);
    const { from, subject, date } = by.envelope;
    return {
      from,
      subject: subject && maskPasswords(subject),
      date,
      ...(by !== this && { forwardedBy: this.envelope.from }),
      ...counts.summary(),
      ...{ verdict, probability, reasons, unread, source: this.source },
    };
  }

  private withAttached(): OpenMessage[] {
    return [this, ...this.attached.flatMap((message) => message.withAttached())];
  }

  /**
   * A forwarded report is judged by the message attached to it. Anyone can attach a harmless one, though, so the
   * outer message is judged too, by its own sender and links, and the worst decides.
   */
  private judge(): MessageVerdict & { by: OpenMessage } {
    const own = { ...this.judgeOwn(), by: this };
    const inner = this.attached.map((message) => message.judge());
    const isOnlyCover =
      inner.length > 0 && this.links.length + this.unread.length === 0 && own.probability < SUSPICIOUS;
    const severity = ({ verdict, probability, by }: (typeof inner)[number]): number => {
      if (probability >= SUSPICIOUS) return 10 + probability;
      return (verdict === "unknown" ? 5 : 0) + (by === this ? 0 : 2) + probability;
    };
    return [...inner, ...(isOnlyCover ? [] : [own])].reduce((a, b) => (severity(b) > severity(a) ? b : a));
  }

  private judgeOwn(): MessageVerdict {
    const { sender, links, envelope, unread } = this;
    const judged = judgeMessage({
      sender: sender && !("error" in sender) ? sender : null,
      authentication: envelope.authentication,
      links,
      hasUnread: unread.length > 0,
    });
    const findings = unread.filter(({ verdict }) => verdict);
    if (findings.length === 0) return judged;
    const probability = Math.max(judged.probability, SUSPICIOUS);
    const reasons = findings.map(({ error, source }) => ({
      code: error.code,
      message: `${source.part}: ${error.message}`,
    }));
    return { verdict: verdictOf(probability, true), probability, reasons: [...reasons, ...judged.reasons] };
  }
}
