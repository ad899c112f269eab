import { CircleMinus, CircleX } from "lucide-react";
import { VERDICT_STYLES } from "@/app/components/result/verdict-style";
import type { Outcome } from "@/lib/scan/row";

export const OUTCOME_STYLES = {
  ...VERDICT_STYLES,
  skipped: { label: "Skipped", Icon: CircleMinus, text: "text-muted", tint: "bg-sunken" },
  error: { label: "Error", Icon: CircleX, text: "text-ink", tint: "bg-sunken" },
} satisfies Record<Outcome, unknown>;
