"use client";

import { useEffect, useRef, type ReactNode } from "react";
import { CheckForm } from "./check-form";
import { Guide } from "./guide";
import { HistoryList } from "./history-list";
import { Outcome } from "./outcome";
import { asksTheSame, EMPTY_DRAFT, run, useChecks } from "./store";

export function Checker({ modelNotes }: { modelNotes: ReactNode }): ReactNode {
  const { draft, view } = useChecks();
  const box = useRef<HTMLTextAreaElement>(null);
  const pane = useRef<HTMLElement>(null);
  const lastView = useRef(view);

  // The eye and the focus go to a new answer, unless the user has gone on typing.
  useEffect(() => {
    if (view === lastView.current) return;
    lastView.current = view;
    if (view.state === "empty") return box.current!.focus();
    if (view.draft !== useChecks.getState().draft) return;
    pane.current!.scrollIntoView();
    if (view.state !== "loading") pane.current!.focus({ preventScroll: true });
  }, [view]);

  // The answer stands between the two halves of the sidebar, so that on a phone and by keyboard it follows the form.
  return (
    <div className="flex-1 md:grid md:grid-cols-[20rem_minmax(0,1fr)] md:grid-rows-[auto_1fr] lg:grid-cols-[23.5rem_minmax(0,1fr)]">
      <aside aria-labelledby="title" className="border-b bg-surface p-4 sm:p-6 md:border-r md:border-b-0 md:pb-0">
        <h1 id="title" className="mb-4 text-lg font-semibold tracking-tight">
          Is this link dangerous?
        </h1>
        <CheckForm box={box} />
      </aside>
      <main
        ref={pane}
        tabIndex={-1}
        aria-label="Answer"
        className="mx-auto w-full max-w-5xl space-y-5 p-4 outline-none sm:p-6 md:row-span-2 md:scroll-mt-32"
      >
        <Outcome view={view} isStale={view.state === "judged" && !asksTheSame(view.check.draft, draft)} />
        {modelNotes}
        <HistoryList />
      </main>
      <aside aria-label="Examples" className="space-y-6 bg-surface p-4 max-md:border-t sm:p-6 md:border-r">
        <Guide onPick={(text) => run({ ...EMPTY_DRAFT, text })} />
      </aside>
    </div>
  );
}
