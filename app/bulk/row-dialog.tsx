import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { FoundResult } from "@/app/components/result/result-view";
import { Section } from "@/app/components/result/boxes";
import { UserText } from "@/app/components/result/user-text";
import type { Unread } from "@/lib/core/verdict/row";
import { outcomeOf, placeOf, type ScanRow } from "@/lib/scan/row";
import { OUTCOME_STYLES } from "./outcome-styles";

export function RowDialog({ row, onClose }: { row: ScanRow; onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const { column, client, time, status } = row.source;
  const details = Object.entries({ Column: column, Client: client, Time: time, Status: status });

  return (
    <dialog
      ref={dialog}
      onClose={onClose}
      closedby="any"
      aria-labelledby="row-place"
      className="mx-auto mt-2 w-[calc(100%-1rem)] max-w-4xl rounded-2xl border bg-canvas p-3 text-ink shadow-2xl backdrop:bg-black/50 sm:mt-8 sm:max-h-[calc(100dvh-4rem)] sm:p-5"
    >
      <div className="mb-4 flex items-start gap-4">
        <div className="min-w-0 flex-1 wrap-anywhere">
          <p id="row-place" className="font-semibold">
            <UserText text={placeOf(row.source)} />
          </p>
          <p className="text-sm text-muted">
            <UserText text={details.flatMap(([name, value]) => (value ? [`${name} ${value}`] : [])).join(" · ")} />
          </p>
        </div>
        <button type="button" onClick={() => dialog.current?.close()} className="button">
          <X className="size-4" />
          Close
        </button>
      </div>
      {"error" in row ? <UnreadRow row={row} /> : <FoundResult row={row} />}
    </dialog>
  );
}

function UnreadRow({ row }: { row: Unread }): ReactNode {
  const { label, Icon } = OUTCOME_STYLES[outcomeOf(row)];
  return (
    <div className="card divide-y wrap-anywhere">
      <div className="flex gap-4 p-4 sm:p-6">
        <Icon className="size-8 shrink-0 text-muted sm:size-11" strokeWidth={1.75} />
        <div className="min-w-0 space-y-1">
          <h2 className="text-xl font-semibold tracking-tight">{label}</h2>
          <p className="text-sm">
            <UserText text={row.error.message} />
          </p>
        </div>
      </div>
      {row.input && (
        <Section title="What was there">
          <p className="font-mono text-sm">
            <UserText text={row.input} />
          </p>
        </Section>
      )}
    </div>
  );
}
