import { Eraser, Plus, X } from "lucide-react";
import { useDeferredValue, useMemo, useState, type ReactNode } from "react";
import { VERBATIM } from "@/app/components/inputs";
import { UserText } from "@/app/components/result/user-text";
import type { ScanRow } from "@/lib/scan/row";
import { counted, remarks } from "@/lib/scan/wording";
import { arrangeRows } from "./arrange-rows";
import { Counts } from "./counts";
import { ExportButtons } from "./export-buttons";
import { LogSummary } from "./log-summary";
import { Notices } from "./notices";
import { RowDialog } from "./row-dialog";
import { RowTable } from "./row-table";
import { clear, type FinishedScan, toggleFilter, useBulk } from "./store";

export function Report({ scan }: { scan: FinishedScan }): ReactNode {
  const { files, rows, summary } = scan;
  const { filter, search: typed, sort, showsForm } = useBulk();
  const [opened, setOpened] = useState<ScanRow | null>(null);
  // Typing stays quick while a long table catches up.
  const search = useDeferredValue(typed);
  const shown = useMemo(() => arrangeRows(rows, { filter, search, sort }), [rows, filter, search, sort]);

  return (
    <div className="@container space-y-4">
      <Notices scan={scan} />
      <section className="card divide-y overflow-hidden">
        <div className="flex flex-wrap items-center gap-2 p-4">
          <div className="min-w-48 flex-1 space-y-1">
            <h2 className="text-xl font-semibold tracking-tight wrap-anywhere">
              {files.length === 1 ? <UserText text={files[0].name} /> : counted(files.length, "file")}
            </h2>
            <p className="text-sm text-muted">{[`${counted(rows.length, "row")}.`, ...remarks(summary)].join(" ")}</p>
          </div>
          {!showsForm && (
            <button type="button" onClick={() => useBulk.setState({ showsForm: true })} className="button">
              <Plus className="size-4" />
              New scan
            </button>
          )}
          <button type="button" onClick={clear} className="button">
            <Eraser className="size-4" />
            Clear
          </button>
        </div>
        <Counts summary={summary} />
      </section>
      {summary.clients.length > 0 && <LogSummary summary={summary} />}
      <section aria-label="Rows" className="card divide-y overflow-hidden">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 p-3">
          {filter && (
            <button
              type="button"
              onClick={() => toggleFilter(filter)}
              className="button max-w-full border-accent bg-accent-tint text-accent"
            >
              <span className="truncate">
                <span className="sr-only">Remove the filter </span>
                <UserText text={filter.name} />
              </span>
              <X className="size-4 shrink-0" />
            </button>
          )}
          <input
            {...VERBATIM}
            type="search"
            aria-label="Filter the rows"
            placeholder="Filter by text, client or kind"
            value={typed}
            onChange={(event) => useBulk.setState({ search: event.target.value })}
            className="field min-w-44 flex-1 py-1.5"
          />
          <p aria-live="polite" className="text-sm text-muted tabular-nums">
            {shown.length.toLocaleString("en")} shown
          </p>
          <ExportButtons rows={shown} />
        </div>
        <RowTable rows={shown} sort={sort} onSort={(sort) => useBulk.setState({ sort })} onOpen={setOpened} />
        <p className="px-3 py-2 text-xs leading-5 text-muted">
          The CSV puts a ' before any = + - or @ that a spreadsheet could run as a formula, which alters some attacks.
          Excel and JSON have the exact text.
        </p>
      </section>
      {opened && <RowDialog row={opened} onClose={() => setOpened(null)} />}
    </div>
  );
}
