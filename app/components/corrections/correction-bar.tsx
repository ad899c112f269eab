"use client";

import { Flag, Undo2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { Submission } from "@/lib/input/target";
import { type Result, SUSPICIOUS } from "@/lib/verdict/result";
import { type Correction, isAbout } from "./correction";
import { ExportButton } from "./export-button";
import { KIND_NAMES } from "./kind-names";
import { useCorrections } from "./use-corrections";

/** What the input may really be, given that the result is wrong. */
function alternatives({ probability, detectors }: Result): Correction["kind"][] {
  if (probability >= SUSPICIOUS) return ["benign"];
  return [...(detectors.link ? ["phishing" as const] : []), ...(detectors.request ? ["attack" as const] : [])];
}

export function CorrectionBar({ result, request }: { result: Result; request: Omit<Submission, "url"> }): ReactNode {
  const { corrections, save, refused } = useCorrections();
  const [isAsking, setAsking] = useState(false);
  const mainButton = useRef<HTMLButtonElement>(null);
  const subject = { url: result.url, method: request.method ?? "", body: request.body ?? "" };
  const recorded = corrections.find((correction) => isAbout(correction, subject));
  const others = corrections.filter((correction) => correction !== recorded);
  const kinds = alternatives(result);

  function record(kind: Correction["kind"]): void {
    save([
      ...others,
      { ...subject, label: kind === "benign" ? 0 : 1, kind, date: new Date().toISOString().slice(0, 10) },
    ]);
    setAsking(false);
    mainButton.current?.focus();
  }

  function onMainClick(): void {
    if (recorded) save(others);
    else if (kinds.length === 1) record(kinds[0]);
    else setAsking(!isAsking);
  }

  function status(): string {
    if (refused) return "Not recorded: the browser’s storage is full or turned off.";
    if (recorded) return `Recorded as ${KIND_NAMES[recorded.kind]}, in this browser only.`;
    return isAsking ? "What is it?" : "A correction stays in this browser, until you export it to retrain a model.";
  }

  return (
    <div className="flex flex-wrap items-center gap-2 p-4 sm:px-6">
      <button ref={mainButton} type="button" className="button" onClick={onMainClick}>
        {recorded ? <Undo2 className="size-4" /> : <Flag className="size-4" />}
        {recorded ? "Undo" : "This is wrong"}
      </button>
      <p aria-live="polite" className="mx-1 min-w-48 flex-1 text-sm text-muted">
        {status()}
      </p>
      {isAsking &&
        kinds.map((kind) => (
          <button key={kind} type="button" className="button" onClick={() => record(kind)}>
            It is {KIND_NAMES[kind]}
          </button>
        ))}
      {recorded && <ExportButton corrections={corrections} />}
    </div>
  );
}
