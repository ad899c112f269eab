import { Flag, VenetianMask } from "lucide-react";
import type { ReactNode } from "react";
import { VERDICT_STYLES, type VerdictStyle } from "@/app/components/result/verdict-style";
import { isFlagged } from "@/lib/core/verdict/verdict";
import { hasMisleadingText, OUTCOMES } from "@/lib/scan/row";
import type { Filter } from "./arrange-rows";
import { isMessage, outcomeOfItem } from "./items";
import { OUTCOME_STYLES } from "./outcome-styles";
import { type FinishedScan, toggleFilter, useBulk } from "./store";

export function Counts({ scan: { outcomes, summary } }: { scan: FinishedScan }): ReactNode {
  return (
    <div
      role="group"
      aria-label="Show only"
      className="grid grid-cols-2 gap-px bg-line @sm:grid-cols-4 @4xl:grid-cols-8"
    >
      <Count
        style={{ ...VERDICT_STYLES.malicious, label: "All flagged", Icon: Flag }}
        count={outcomes.malicious + outcomes.suspicious}
        accepts={(row) => isFlagged(outcomeOfItem(row))}
      />
      {OUTCOMES.map((outcome) => (
        <Count
          key={outcome}
          style={OUTCOME_STYLES[outcome]}
          count={outcomes[outcome]}
          accepts={(row) => outcomeOfItem(row) === outcome}
        />
      ))}
      <Count
        style={{ ...VERDICT_STYLES.suspicious, label: "Misleading links", Icon: VenetianMask }}
        count={summary.misleadingLinks}
        accepts={(row) => !isMessage(row) && hasMisleadingText(row)}
      />
    </div>
  );
}

interface CountProps {
  style: VerdictStyle;
  count: number;
  accepts: Filter["accepts"];
}

function Count({ style: { label, Icon, text, tint }, count, accepts }: CountProps): ReactNode {
  const isChosen = useBulk(({ filter }) => filter?.name === label);
  return (
    <button
      type="button"
      aria-pressed={isChosen}
      disabled={count === 0}
      onClick={() => toggleFilter({ name: label, accepts })}
      className={`flex gap-x-2 gap-y-0.5 border-b-2 px-3 pt-2 pb-1.5 text-left -outline-offset-2 @max-sm:items-center @sm:flex-col @sm:pt-3 @sm:pb-2.5 sm:px-4 ${count > 0 ? text : "text-muted"} ${isChosen ? `border-current ${tint}` : "border-transparent bg-surface enabled:hover:bg-sunken"}`}
    >
      <span className="flex items-center gap-2 font-semibold tracking-tight tabular-nums sm:text-xl">
        <Icon className="size-4 shrink-0" />
        {count.toLocaleString("en")}
      </span>{" "}
      <span className="text-xs font-medium">{label}</span>
    </button>
  );
}
