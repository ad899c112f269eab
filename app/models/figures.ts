import type { Metrics } from "@/lib/core/engine/card";

/** Takes another digit where rounding would call a model with errors perfect. */
export function percent(fraction: number, digits = 1): string {
  return `${(100 * fraction).toFixed(fraction > 0.9995 && fraction < 1 ? digits + 1 : digits)}%`;
}

export const count = (value: number): string => value.toLocaleString("en");

export function classSizes({ confusion }: Pick<Metrics, "confusion">): { malicious: number; benign: number } {
  return { malicious: confusion.caught + confusion.missed, benign: confusion.falseAlarms + confusion.passed };
}

/** A feed of one class gives no precision, F1 or ROC-AUC. */
export function hasBothClasses({ confusion }: Partial<Metrics>): boolean {
  return !confusion || Object.values(classSizes({ confusion })).every(Boolean);
}
