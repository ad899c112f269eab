import { CircleCheck, CircleHelp, Info, type LucideIcon, OctagonAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { hasReason } from "@/lib/core/verdict/finding";
import type { AttackKind, Result } from "@/lib/core/verdict/result";
import { formatProbability, type Verdict } from "@/lib/core/verdict/verdict";

export interface VerdictStyle {
  label: string;
  Icon: LucideIcon;
  /** Tailwind classes for the text colour and the background behind it. */
  text: string;
  tint: string;
}

export const VERDICT_STYLES: Record<Verdict, VerdictStyle> = {
  malicious: {
    label: "Malicious",
    Icon: OctagonAlert,
    text: "text-malicious",
    tint: "bg-malicious-tint",
  },
  suspicious: {
    label: "Suspicious",
    Icon: TriangleAlert,
    text: "text-suspicious",
    tint: "bg-suspicious-tint",
  },
  unknown: {
    label: "Unknown",
    Icon: CircleHelp,
    text: "text-unknown",
    tint: "bg-unknown-tint",
  },
  benign: {
    label: "No threat found",
    Icon: CircleCheck,
    text: "text-benign",
    tint: "bg-benign-tint",
  },
};

/** Green is kept for a site that is known to be honest. */
export const UNPROVEN_STYLE: VerdictStyle = {
  ...VERDICT_STYLES.benign,
  Icon: Info,
  text: "text-ink",
  tint: "bg-sunken",
};

export const ATTACK_NAMES: Record<AttackKind, string> = {
  sqli: "SQL injection",
  xss: "Cross-site scripting",
  traversal: "Path traversal",
  command: "Command or code injection",
  other: "Probe or other attack",
};

/** Whether a result is benign only because nothing is known against its site. */
export function isUnproven(result: Result): boolean {
  const { verdict, site } = result;
  const isStranger = site?.kind === "unfamiliar" || site?.kind === "tenant";
  return verdict === "benign" && isStranger && !hasReason(result, "policy-allow");
}

export function styleOf(result: Result): VerdictStyle {
  return isUnproven(result) ? UNPROVEN_STYLE : VERDICT_STYLES[result.verdict];
}

/** Empty for `unknown`, whose low probability says only that the text shows nothing. */
export function scoreOf({ verdict, probability }: Pick<Result, "verdict" | "probability">): string {
  return verdict === "unknown" ? "" : formatProbability(probability);
}

export function VerdictBadge({ style: { label, Icon, text, tint } }: { style: VerdictStyle }): ReactNode {
  return (
    <span
      className={`inline-flex items-center gap-1.5 rounded-full py-0.5 pr-2.5 pl-2 text-xs font-medium whitespace-nowrap ${text} ${tint}`}
    >
      <Icon className="size-3.5" />
      {label}
    </span>
  );
}
