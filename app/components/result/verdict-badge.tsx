import type { ReactNode } from "react";
import type { Verdict } from "@/lib/verdict/result";
import { VERDICT_STYLES } from "./verdict-style";

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  const { label, Icon, text, tint } = VERDICT_STYLES[verdict];
  return (
    <span
      className={`inline-flex items-center gap-1.5 rounded-full py-0.5 pr-2.5 pl-2 text-xs font-medium whitespace-nowrap ${text} ${tint}`}
    >
      <Icon className="size-3.5" />
      {label}
    </span>
  );
}
