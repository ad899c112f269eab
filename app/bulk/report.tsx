import { Eraser } from "lucide-react";
import { useDeferredValue, useMemo, useState, type ReactNode } from "react";
import { VERBATIM } from "@/app/components/check/check-form";
import { UserText } from "@/app/components/result/user-text";
import type { Outcome, ScanRow } from "@/lib/scan/row";
import { counted, remarks } from "@/lib/scan/wording";
import { arrangeRows, type Sort } from "./arrange-rows";
import { ExportButtons } from "./export-buttons";
import { LogSummary } from "./log-summary";
import { Notices } from "./notices";
import { OutcomeCounts } from "./outcome-counts";
import { RowDialog } from "./row-dialog";
import { RowTable } from "./row-table";
import type { FinishedScan } from "./use-scan";

interface Props {
  scan: FinishedScan;
  onColumn: (file: string, column: string) => void;
  onClear: () => void;
}

export function Report({ scan, onColumn, onClear }: Props): ReactNode {
  const { files, rows, summary } = scan;
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const [typed, setTyped] = useState("");
  const [sort, setSort] = useState<Sort>({ by: "source", descending: false });
  const [opened, setOpened] = useState<ScanRow | null>(null);
  // Typing stays quick while a long table catches up.
  const search = useDeferredValue(typed);
  const shown = useMemo(() => arrangeRows(rows, { outcomes, search, sort }), [rows, outcomes, search, sort]);

  return (
    <div className="@container space-y-4">
      <Notices scan={scan} onColumn={onColumn} />
      <section className="card divide-y overflow-hidden">
        <div className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1 p-4">
          <h2 className="text-xl font-semibold tracking-tight wrap-anywhere">
            {files.length === 1 ? <UserText text={files[0].name} /> : counted(files.length, "file")}
          </h2>
          <button type="button" onClick={onClear} className="button">
            <Eraser className="size-4" />
            Clear
          </button>
          <p className="col-span-2 text-sm text-muted">
            {[`${counted(rows.length, "row")}.`, ...remarks(summary)].join(" ")}
          </p>
        </div>
        <OutcomeCounts counts={summary.outcomes} chosen={outcomes} onChange={setOutcomes} />
      </section>
      {summary.clients.length > 0 && <LogSummary summary={summary} onPick={setTyped} />}
      <section aria-label="Rows" className="card divide-y overflow-hidden">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 p-3">
          <input
            {...VERBATIM}
            type="search"
            aria-label="Filter the rows"
            placeholder="Filter by text, client or kind"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            className="field min-w-44 flex-1 py-1.5"
          />
          <p aria-live="polite" className="text-sm text-muted tabular-nums">
            {shown.length.toLocaleString("en")} shown
          </p>
          <ExportButtons rows={shown} />
        </div>
        <RowTable rows={shown} sort={sort} onSort={setSort} onOpen={setOpened} />
      </section>
      {opened && <RowDialog row={opened} onClose={() => setOpened(null)} />}
    </div>
  );
}
