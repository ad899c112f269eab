"use client";

import { Download, Flag, Trash2, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Correction, KIND_NAMES, toCsv } from "@/app/components/corrections/correction";
import { ignoreSecondClick, useCorrections } from "@/app/components/corrections/use-corrections";
import { download } from "@/app/components/download";
import { Excerpt } from "@/app/components/result/boxes";
import { UserLines } from "@/app/components/result/user-text";
import { Invitation } from "@/app/components/shell/invitation";
import { counted } from "@/lib/scan/wording";

export function CorrectionList(): ReactNode {
  const { corrections, damaged, save } = useCorrections();
  return (
    <div onClickCapture={ignoreSecondClick} className="space-y-4">
      {damaged.length > 0 && (
        <div role="alert" className="notice flex-wrap items-center">
          <TriangleAlert className="size-5 shrink-0 text-suspicious" />
          <p className="min-w-48 flex-1">Some of what this browser stored is damaged. It is kept, but not exported.</p>
          <button
            type="button"
            className="button"
            onClick={() => download("damaged-corrections.json", "application/json", JSON.stringify(damaged, null, 2))}
          >
            Save it as it is
          </button>
          <button type="button" className="button" onClick={() => confirm("Discard it?") && save(corrections, [])}>
            Discard it
          </button>
        </div>
      )}
      {corrections.length === 0 ? (
        <div className="card">
          <Invitation icon={Flag} title="There are none yet">
            “This is wrong”, under any result, records what the link or the request really is.
          </Invitation>
        </div>
      ) : (
        <>
          <div className="flex flex-wrap gap-2">
            <button
              type="button"
              className="button-primary py-1.5"
              onClick={() => download("corrections.csv", "text/csv", toCsv(corrections))}
            >
              <Download className="size-4" />
              Export {counted(corrections.length, "correction")}
            </button>
            <button type="button" className="button" onClick={() => confirm("Delete all corrections?") && save([])}>
              <Trash2 className="size-4" />
              Delete all
            </button>
          </div>
          <ul aria-label="Corrections" className="card divide-y">
            {corrections
              .map((correction, index) => (
                <Item
                  key={index}
                  correction={correction}
                  name={`correction ${index + 1}`}
                  onDelete={() => save(corrections.toSpliced(index, 1))}
                />
              ))
              .reverse()}
          </ul>
        </>
      )}
    </div>
  );
}

function Item({ correction, name, onDelete }: { correction: Correction; name: string; onDelete(): void }): ReactNode {
  const { method, url, headers = {}, body, kind, date } = correction;
  const lines = [`${method} ${url}`.trim(), ...Object.entries(headers).map((header) => header.join(": ")), body];
  return (
    <li className="space-y-2 px-4 py-3">
      <div className="flex items-center justify-between gap-4">
        <p className="text-sm text-muted">
          Recorded as <strong className="font-semibold text-ink">{KIND_NAMES[kind]}</strong> on{" "}
          <time className="whitespace-nowrap">{date}</time>
        </p>
        <button type="button" className="button" aria-label={`Delete ${name}`} onClick={onDelete}>
          <Trash2 className="size-4" />
        </button>
      </div>
      <Excerpt label={`Text of ${name}`}>
        <UserLines text={lines.join("\n").trim()} />
      </Excerpt>
    </li>
  );
}
