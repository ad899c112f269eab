import type { ReactNode } from "react";
import { OUTCOMES, type Outcome } from "@/lib/scan/row";
import { OUTCOME_STYLES } from "./outcome-style";

interface Props {
  counts: Record<Outcome, number>;
  /** The outcomes that the table is narrowed to. None shows them all. */
  chosen: Outcome[];
  onChange: (chosen: Outcome[]) => void;
}

export function OutcomeCounts({ counts, chosen, onChange }: Props): ReactNode {
  return (
    <div role="group" aria-label="Show only" className="grid grid-cols-3 gap-px bg-line @2xl:grid-cols-6">
      {OUTCOMES.map((outcome) => {
        const { label, Icon, text, tint } = OUTCOME_STYLES[outcome];
        const isChosen = chosen.includes(outcome);
        return (
          <button
            key={outcome}
            type="button"
            aria-pressed={isChosen}
            disabled={counts[outcome] === 0}
            onClick={() => onChange(isChosen ? chosen.filter((other) => other !== outcome) : [...chosen, outcome])}
            className={`flex flex-col gap-0.5 border-b-2 px-3 pt-3 pb-2.5 text-left -outline-offset-2 sm:px-4 ${counts[outcome] > 0 ? text : "text-muted"} ${isChosen ? `border-current ${tint}` : "border-transparent bg-surface enabled:hover:bg-sunken"}`}
          >
            <span className="flex items-center gap-2 text-lg font-semibold tracking-tight tabular-nums sm:text-xl">
              <Icon className="size-4 shrink-0" />
              {counts[outcome].toLocaleString("en")}
            </span>{" "}
            <span className="text-xs font-medium">{label}</span>
          </button>
        );
      })}
    </div>
  );
}
