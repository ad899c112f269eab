import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { UserText } from "@/app/components/result/user-text";
import { isUnreadFile, placeOf } from "@/lib/scan/row";
import { MAX_ROWS, type FinishedScan } from "./use-scan";

const ENDINGS = {
  cancelled: "The scan was cancelled. These rows are only the start of the input.",
  "too-many-rows": `The page holds ${MAX_ROWS.toLocaleString("en")} rows, so these are only the start of the input. For all of it, use “sentinel scan”.`,
};
/** The rest are in the table, among the errors. */
const LISTED_FILES = 5;

interface Props {
  scan: FinishedScan;
  onColumn: (file: string, column: string) => void;
}

/** Says why the counts below do not cover the whole input, and takes the choice of a column. */
export function Notices({ scan, onColumn }: Props): ReactNode {
  const unread = scan.summary.unreadFiles > 0 ? scan.rows.filter(isUnreadFile).slice(0, LISTED_FILES) : [];
  if (scan.ending === "complete" && unread.length === 0) return null;
  return (
    <div role="alert" className="flex gap-3 rounded-xl border border-suspicious/40 bg-suspicious-tint p-4 text-sm">
      <TriangleAlert className="size-5 shrink-0 text-suspicious" />
      <div className="min-w-0 space-y-3 wrap-anywhere">
        {scan.ending !== "complete" && <p>{ENDINGS[scan.ending]}</p>}
        {unread.map(({ source, error }, index) => (
          <div key={index} className="flex flex-wrap gap-2">
            <p className="w-full">
              <strong className="font-semibold">
                <UserText text={placeOf(source)} />:
              </strong>{" "}
              <UserText text={error.message} />
            </p>
            {error.columns?.map((column) => (
              <button key={column} type="button" onClick={() => onColumn(source.file, column)} className="button">
                <span>
                  Scan column <UserText text={column} />
                </span>
              </button>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
