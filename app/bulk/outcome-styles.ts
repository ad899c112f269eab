import { CircleMinus, FileX, Repeat } from "lucide-react";
import { VERDICT_STYLES, type VerdictStyle } from "@/app/components/result/verdict-style";
import type { Outcome } from "@/lib/scan/row";

export const OUTCOME_STYLES: Record<Outcome, VerdictStyle> = {
  ...VERDICT_STYLES,
  skipped: { label: "Skipped", Icon: CircleMinus, text: "text-muted", tint: "bg-sunken" },
  // What was not read is unknown. Grey would pass for "no threat found" on an unfamiliar site.
  error: { ...VERDICT_STYLES.unknown, label: "Not read", Icon: FileX },
};

/** For a client none of whose requests is flagged, though together they show a pattern. */
export const PATTERN_STYLE: VerdictStyle = { ...VERDICT_STYLES.suspicious, label: "Has a pattern", Icon: Repeat };
