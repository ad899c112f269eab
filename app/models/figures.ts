import type { Metrics } from "@/lib/core/engine/card";
import { percentText } from "@/lib/percent";

export function percent(fraction: number, digits = 1): string {
  return `${percentText(fraction, digits)}%`;
}

export const count = (value: number): string => value.toLocaleString("en");

export function classSizes({ confusion }: Pick<Metrics, "confusion">): { malicious: number; benign: number } {
  return { malicious: confusion.caught + confusion.missed, benign: confusion.falseAlarms + confusion.passed };
}

/** A feed of one class gives no precision, F1 or ROC-AUC. */
export function hasBothClasses({ confusion }: Partial<Metrics>): boolean {
  return !confusion || Object.values(classSizes({ confusion })).every(Boolean);
}
