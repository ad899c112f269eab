// What the rows' table lists: the scan's rows, and each message that has a verdict of its own to tell.
import type { Source } from "@/lib/core/document";
import { cellsOf, COLUMNS, type CsvCell } from "@/lib/scan/csv";
import type { MessageRow } from "@/lib/scan/groups/groups";
import { noOutcomes, type Outcome, outcomeOf, type ScanRow } from "@/lib/scan/row";

export type Item = ScanRow | MessageRow;

export const isMessage = (item: Item): item is MessageRow => "outcomes" in item;

export const messageKeyOf = ({ file, message }: Source): string => `${message} ${file}`;

/** A message stands before its rows, unless it is benign: its links may all be honest, and it a fraud. */
export function itemsOf(rows: ScanRow[], messages: MessageRow[]): Item[] {
  const waiting = new Map<string, MessageRow[]>();
  for (const message of messages.filter(({ verdict }) => verdict !== "benign")) {
    // Two files may have one name.
    const key = messageKeyOf(message.source);
    waiting.set(key, [...(waiting.get(key) ?? []), message]);
  }
  if (waiting.size === 0) return rows;
  const items = rows.flatMap((row) => {
    const key = messageKeyOf(row.source);
    const own = waiting.get(key) ?? [];
    waiting.delete(key);
    return [...own, row];
  });
  return [...items, ...[...waiting.values()].flat()];
}

export function outcomeOfItem(item: Item): Outcome {
  return isMessage(item) ? item.verdict : outcomeOf(item);
}

export function countOutcomes(items: Item[]): Record<Outcome, number> {
  const outcomes = noOutcomes();
  for (const item of items) outcomes[outcomeOfItem(item)]++;
  return outcomes;
}

export function cellsOfItem(item: Item): CsvCell[] {
  if (!isMessage(item)) return cellsOf(item);
  const { verdict, probability, reasons, from, subject, date, source } = item;
  const { file, message = 1, part } = source;
  const cells: Record<string, CsvCell> = {
    ...{ verdict, probability, file, kind: "message", time: date },
    codes: reasons.map(({ code }) => code).join(" "),
    reasons: [from && `From: ${from}.`, subject && `Subject: ${subject}.`, ...reasons.map(({ message }) => message)]
      .filter(Boolean)
      .join(" "),
    part: [message > 1 && `message ${message}`, part].filter(Boolean).join(" › "),
  };
  return COLUMNS.map((column) => cells[column]);
}
