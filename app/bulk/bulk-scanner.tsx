"use client";

import { useEffect, useRef, type ReactNode } from "react";
import { useFileDrop } from "@/app/components/inputs";
import { counted } from "@/lib/scan/wording";
import { Report } from "./report";
import { ScanForm } from "./scan-form";
import { ScanProgress } from "./scan-progress";
import { cancel, type Scan, start, useBulk } from "./store";
import { Welcome } from "./welcome";

const TITLE = "Check many URLs at once";

export function BulkScanner(): ReactNode {
  const scan = useBulk((bulk) => bulk.scan);
  const showsForm = useBulk((bulk) => bulk.showsForm);
  const isHovering = useFileDrop(start);
  const pane = useRef<HTMLElement>(null);

  // On a phone the pane lies below the form. Focus goes along, since the button that held it may be gone.
  useEffect(() => {
    if (scan.state === "empty") return;
    pane.current?.scrollIntoView();
    pane.current?.focus({ preventScroll: true });
  }, [scan.state]);

  return (
    <div className={`flex-1 ${showsForm ? "lg:grid lg:grid-cols-[23.5rem_minmax(0,1fr)]" : ""}`}>
      {showsForm && (
        <aside aria-labelledby="title" className="border-b bg-surface p-4 sm:p-6 lg:border-r lg:border-b-0">
          <h1 id="title" className="mb-4 text-lg font-semibold tracking-tight">
            {TITLE}
          </h1>
          <ScanForm isHovering={isHovering} takesFocus={scan.state === "finished"} />
        </aside>
      )}
      <main ref={pane} tabIndex={-1} className="mx-auto w-full max-w-[110rem] scroll-mt-32 p-4 outline-none sm:p-6">
        {!showsForm && <h1 className="sr-only">{TITLE}</h1>}
        <p role="status" className="sr-only">
          {announcement(scan)}
        </p>
        {scan.state === "empty" && <Welcome />}
        {scan.state === "running" && <ScanProgress share={scan.share} rowCount={scan.rowCount} onCancel={cancel} />}
        {scan.state === "finished" && <Report scan={scan} />}
      </main>
    </div>
  );
}

function announcement(scan: Scan): string {
  if (scan.state !== "finished") return scan.state === "running" ? "Scanning" : "";
  const { outcomes, summary, rows, withPattern } = scan;
  const flagged = `${(outcomes.malicious + outcomes.suspicious).toLocaleString("en")} flagged`;
  const parts = [
    summary.messages > 0 && counted(summary.messages, "message"),
    counted(rows.length, "row"),
    summary.flaggedMessages > 0
      ? `${flagged}, including ${counted(summary.flaggedMessages, "whole message")}`
      : flagged,
    outcomes.error > 0 && `${outcomes.error.toLocaleString("en")} not read`,
    withPattern.length > 0 && `${counted(withPattern.length, "client")} with a pattern`,
  ];
  return `${scan.ending === "complete" ? "Finished" : "Stopped"}: ${parts.filter(Boolean).join(", ")}`;
}
