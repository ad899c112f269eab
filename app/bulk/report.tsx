import { Eraser, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { UserText } from "@/app/components/result/user-text";
import { counted, remarks } from "@/lib/scan/wording";
import { Counts } from "./counts";
import { LogSummary } from "./log-summary";
import { Notices } from "./notices";
import { clear, type FinishedScan, useBulk } from "./store";
import { Views } from "./views";

export function Report({ scan }: { scan: FinishedScan }): ReactNode {
  const { files, rows, summary } = scan;
  const showsForm = useBulk((bulk) => bulk.showsForm);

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
        <Counts scan={scan} />
      </section>
      <LogSummary scan={scan} />
      <Views scan={scan} />
    </div>
  );
}
