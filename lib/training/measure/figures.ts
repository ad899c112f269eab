import type { Figures, Share } from "../../measured";
import { percentText } from "../../percent";
import { measure, type Scored } from "./metrics";

const inPercent = (fraction: number, digits = 1): number => Number(percentText(fraction, digits));

export function shareOf(count: number, whole: number): Share {
  return { count, percent: inPercent(whole ? count / whole : 0) };
}

/** What a report says of scored rows. Honest rows alone give only false alarms. */
export function figuresOf(rows: Scored[]): Figures {
  const { recall, falseAlarmRate, caughtAt1Percent, caughtAt01Percent } = measure(rows);
  const flagged = inPercent(falseAlarmRate, 2);
  if (rows.every(({ label }) => label === 0)) return { flagged };
  return {
    caught: inPercent(recall),
    flagged,
    caughtAt1Percent: inPercent(caughtAt1Percent),
    caughtAt01Percent: inPercent(caughtAt01Percent),
  };
}
