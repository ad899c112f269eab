"use client";

import { useEffect, useRef, useState, type ReactNode } from "react";
import type { Submission } from "@/lib/input/target";
import { CheckForm } from "./check-form";
import { ExampleList } from "./example-list";
import type { Check } from "./history";
import { HistoryList } from "./history-list";
import { Instructions } from "./instructions";
import { Outcome } from "./outcome";
import { useChecks } from "./use-checks";

export function Checker({ modelNotes }: { modelNotes: ReactNode }): ReactNode {
  const { view, history, run, reopen, clear } = useChecks();
  const [draft, setDraft] = useState<Submission>({ url: "" });
  const pane = useRef<HTMLElement>(null);

  // On a phone the pane lies below the form, and an old check is opened from far down the list.
  useEffect(() => {
    if (view.state !== "empty") pane.current?.scrollIntoView();
  }, [view]);

  function runExample(url: string): void {
    setDraft({ url });
    run({ url });
  }

  function open(check: Check): void {
    setDraft(check.submission);
    reopen(check);
  }

  function clearAll(): void {
    setDraft({ url: "" });
    clear();
  }

  return (
    <div className="flex-1 md:grid md:grid-cols-[19rem_minmax(0,1fr)] lg:grid-cols-[23.5rem_minmax(0,1fr)]">
      <aside aria-labelledby="title" className="space-y-6 border-b bg-surface p-4 sm:p-6 md:border-r md:border-b-0">
        <h1 id="title" className="mb-4 text-lg font-semibold tracking-tight">
          Is this link dangerous?
        </h1>
        <CheckForm draft={draft} onChange={setDraft} onSubmit={() => run(draft)} />
        <ExampleList onPick={runExample} />
        <Instructions />
      </aside>
      <main ref={pane} className="mx-auto w-full max-w-5xl space-y-5 p-4 sm:p-6 md:scroll-mt-14">
        <Outcome view={view} />
        {modelNotes}
        {history.length > 0 && (
          <HistoryList
            checks={history}
            current={view.state === "judged" ? view.check : null}
            onOpen={open}
            onClear={clearAll}
          />
        )}
      </main>
    </div>
  );
}
