import type { Metrics } from "@/lib/engine/card";

export const percent = (fraction: number, digits = 1): string => `${(100 * fraction).toFixed(digits)}%`;
export const count = (value: number): string => value.toLocaleString("en");

export function classSizes({ confusion }: Pick<Metrics, "confusion">): { malicious: number; benign: number } {
  return { malicious: confusion.caught + confusion.missed, benign: confusion.falseAlarms + confusion.passed };
}

/** A feed of one class gives no precision, F1 or ROC-AUC. */
export function hasBothClasses({ confusion }: Partial<Metrics>): boolean {
  return !confusion || Object.values(classSizes({ confusion })).every(Boolean);
}
