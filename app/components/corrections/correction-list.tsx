"use client";

import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { UserText } from "@/app/components/result/user-text";
import { ExportButton } from "./export-button";
import { KIND_NAMES } from "./kind-names";
import { useCorrections } from "./use-corrections";

export function CorrectionList(): ReactNode {
  const { corrections, save } = useCorrections();
  return (
    <>
      <p className="max-w-3xl text-sm leading-6 text-muted">
        “This is wrong” under a result records it here, in this browser only. Export the corrections, and fine-tune a
        detector with <code className="text-ink">npm run train -- --from models/link --data corrections.csv</code>.
        {corrections.length === 0 && " There are none yet."}
      </p>
      {corrections.length > 0 && (
        <>
          <div className="flex flex-wrap gap-2">
            <ExportButton corrections={corrections} />
            <button type="button" className="button" onClick={() => confirm("Delete all corrections?") && save([])}>
              <Trash2 className="size-4" />
              Delete all
            </button>
          </div>
          <ul aria-label="Corrections" className="card max-h-96 divide-y overflow-y-auto">
            {corrections.map((correction, index) => (
              <li key={index} className="flex items-center gap-4 px-4 py-2.5">
                <div className="min-w-0 flex-1">
                  <p className="line-clamp-2 font-mono text-sm wrap-anywhere">
                    <UserText
                      text={[correction.method, correction.url, correction.body].join(" ").trim().slice(0, 400)}
                    />
                  </p>
                  <p className="text-xs text-muted">
                    Recorded as {KIND_NAMES[correction.kind]} on {correction.date}
                  </p>
                </div>
                <button
                  type="button"
                  className="button"
                  aria-label={`Delete correction ${index + 1}`}
                  onClick={() => save(corrections.toSpliced(index, 1))}
                >
                  <Trash2 className="size-4" />
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}
