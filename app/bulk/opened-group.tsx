import { ArrowLeft, X } from "lucide-react";
import type { ReactNode } from "react";
import { MessageCorrectionBar } from "@/app/components/corrections/message-correction-bar";
import { UserText } from "@/app/components/result/user-text";
import { isLink } from "@/lib/core/verdict/row";
import type { ScanRow } from "@/lib/scan/row";
import type { Filter } from "./arrange-rows";
import { goBack, toggleFilter, useBulk } from "./store";

/** Says which rows are shown, and leads back to where they were asked for. */
export function OpenedGroup({ filter, rows }: { filter: Filter; rows: ScanRow[] }): ReactNode {
  const origin = useBulk((bulk) => bulk.origin);
  const { about = [filter.name], accepts, message } = filter;
  return (
    <>
      <div className="flex flex-wrap items-start gap-x-3 gap-y-2 bg-accent-tint px-3 py-2 text-sm">
        <div className="min-w-56 flex-1 py-1.5 wrap-anywhere *:line-clamp-6">
          {about.map((text, index) => (
            <p key={index} className="first:font-semibold">
              <UserText text={text} />
            </p>
          ))}
        </div>
        {origin && origin.view !== "rows" && (
          <button type="button" onClick={goBack} className="button shrink-0">
            <ArrowLeft className="size-4" />
            Back to the {origin.view}s
          </button>
        )}
        <button
          type="button"
          onClick={origin?.view === "rows" ? goBack : () => toggleFilter(filter)}
          className="button shrink-0"
        >
          <X className="size-4" />
          {origin?.view === "rows" ? "Close the message" : "Show all"}
        </button>
      </div>
      {message && (
        <MessageCorrectionBar
          message={message}
          urls={rows
            .filter(accepts)
            .filter(isLink)
            .map(({ url }) => url)}
        />
      )}
    </>
  );
}
