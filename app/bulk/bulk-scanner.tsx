"use client";

import { useEffect, useRef, useState, type ReactNode } from "react";
import { counted } from "@/lib/scan/wording";
import { Report } from "./report";
import { ScanForm } from "./scan-form";
import { ScanProgress } from "./scan-progress";
import { useScan, type Scan } from "./use-scan";
import { Welcome } from "./welcome";

export function BulkScanner(): ReactNode {
  const { scan, start, cancel, clear } = useScan();
  const [text, setText] = useState("");
  const pane = useRef<HTMLElement>(null);

  // On a phone the pane lies below the form. Focus goes along, since the button that held it may be gone.
  useEffect(() => {
    if (scan.state === "empty") return;
    pane.current?.scrollIntoView();
    pane.current?.focus({ preventScroll: true });
  }, [scan.state]);

  function clearAll(): void {
    setText("");
    clear();
  }

  return (
    <div className="flex-1 lg:grid lg:grid-cols-[23.5rem_minmax(0,1fr)]">
      <aside aria-labelledby="title" className="border-b bg-surface p-4 sm:p-6 lg:border-r lg:border-b-0">
        <h1 id="title" className="mb-4 text-lg font-semibold tracking-tight">
          Check many URLs at once
        </h1>
        <ScanForm text={text} onText={setText} onScan={start} />
      </aside>
      <main ref={pane} tabIndex={-1} className="mx-auto w-full max-w-7xl p-4 outline-none sm:p-6 lg:scroll-mt-14">
        <p role="status" className="sr-only">
          {announcement(scan)}
        </p>
        {scan.state === "empty" && <Welcome />}
        {scan.state === "running" && <ScanProgress share={scan.share} rowCount={scan.rowCount} onCancel={cancel} />}
        {scan.state === "finished" && (
          <Report
            scan={scan}
            onColumn={(file, column) => start(scan.files, new Map(scan.columns).set(file, column))}
            onClear={clearAll}
          />
        )}
      </main>
    </div>
  );
}

function announcement(scan: Scan): string {
  if (scan.state !== "finished") return scan.state === "running" ? "Scanning" : "";
  const { malicious, suspicious } = scan.summary.outcomes;
  const ending = scan.ending === "complete" ? "Finished" : "Stopped";
  return `${ending}: ${counted(scan.rows.length, "row")}, ${malicious + suspicious} flagged`;
}
