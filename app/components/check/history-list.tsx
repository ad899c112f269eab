import type { ReactNode } from "react";
import { formatProbability } from "@/lib/verdict/result";
import { UserText } from "../result/user-text";
import { VerdictBadge } from "../result/verdict-badge";
import type { Check } from "./history";

/** More than a row can show. */
const PREVIEW_LENGTH = 200;

interface Props {
  checks: Check[];
  current: Check | null;
  onOpen: (check: Check) => void;
  onClear: () => void;
}

export function HistoryList({ checks, current, onOpen, onClear }: Props): ReactNode {
  return (
    <section aria-labelledby="history" className="card overflow-hidden">
      <div className="flex items-center justify-between gap-4 py-2.5 pr-3 pl-4 sm:pl-6">
        <h2 id="history" className="section-title">
          Checked in this tab
        </h2>
        <button type="button" onClick={onClear} className="button py-1">
          Clear
        </button>
      </div>
      <ol>
        {checks.map((check, index) => (
          <li key={checks.length - index} className="border-t">
            <button
              type="button"
              aria-current={check === current}
              onClick={() => onOpen(check)}
              className="grid w-full grid-cols-[1fr_auto] items-center gap-x-4 gap-y-1.5 px-4 py-2.5 text-left -outline-offset-2 hover:bg-sunken aria-[current=true]:shadow-[inset_3px_0_var(--color-accent)] sm:grid-cols-[8.25rem_1fr_auto] sm:px-6"
            >
              <span className="flex">
                <VerdictBadge verdict={check.result.verdict} />
              </span>
              <span className="truncate font-mono text-[0.8125rem] max-sm:order-last max-sm:col-span-2">
                {check.submission.method && <span className="text-muted">{check.submission.method} </span>}
                <UserText text={check.result.url.slice(0, PREVIEW_LENGTH)} />
              </span>
              <span className="text-sm font-medium tabular-nums">{formatProbability(check.result.probability)}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
