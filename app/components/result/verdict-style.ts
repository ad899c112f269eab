import { CircleCheck, CircleHelp, OctagonAlert, TriangleAlert, type LucideIcon } from "lucide-react";
import type { AttackKind, Verdict } from "@/lib/verdict/result";

interface VerdictStyle {
  label: string;
  advice: string;
  Icon: LucideIcon;
  /** Tailwind classes for the text colour and the background behind it. */
  text: string;
  tint: string;
}

export const VERDICT_STYLES: Record<Verdict, VerdictStyle> = {
  malicious: {
    label: "Malicious",
    advice: "Treat it as hostile, and do not open it.",
    Icon: OctagonAlert,
    text: "text-malicious",
    tint: "bg-malicious-tint",
  },
  suspicious: {
    label: "Suspicious",
    advice: "It shows signs of a threat. Confirm where it came from before anyone opens it.",
    Icon: TriangleAlert,
    text: "text-suspicious",
    tint: "bg-suspicious-tint",
  },
  unknown: {
    label: "Unknown",
    advice: "The text does not show what lies behind this link, so a low score says little.",
    Icon: CircleHelp,
    text: "text-unknown",
    tint: "bg-unknown-tint",
  },
  benign: {
    label: "No threat found",
    advice: "No threat was found in the text. A hacked site can still have an ordinary address.",
    Icon: CircleCheck,
    text: "text-benign",
    tint: "bg-benign-tint",
  },
};

export const ATTACK_NAMES: Record<AttackKind, string> = {
  sqli: "SQL injection",
  xss: "Cross-site scripting",
  traversal: "Path traversal",
  command: "Command or code injection",
  other: "Probe or other attack",
};
