import { LoaderCircle, PencilLine, ScanSearch } from "lucide-react";
import type { ReactNode } from "react";
import type { Verdict } from "@/lib/core/verdict/verdict";
import { headingOf } from "../result/plain-words";
import { scoreOf, VERDICT_STYLES, VerdictBadge } from "../result/verdict-style";
import { Invitation } from "../shell/invitation";
import { soleResult, titleOf } from "./answer";
import { AnswerView } from "./answer-view";
import { Failed } from "./failed";
import { cancel, type View } from "./store";

const SCALE: [Verdict, string][] = [
  ["malicious", "Probability of 0.80 or more"],
  ["suspicious", "From 0.50 up to 0.80"],
  ["benign", "Below 0.50, on the text alone"],
  ["unknown", "The target is hidden, as by a shortener, or a part was not read"],
];

export function Outcome({ view, isStale }: { view: View; isStale: boolean }): ReactNode {
  const isOfFile = view.state === "judged" && view.check.fileName !== undefined;
  return (
    <div>
      <p role="status" className="sr-only">
        {announcement(view)}
      </p>
      {view.state === "empty" && <Empty />}
      {view.state === "loading" && <Loading />}
      {view.state === "failed" && <Failed message={view.error.message} />}
      {isStale && (
        <p className="notice mb-4">
          <PencilLine className="size-5 shrink-0 text-suspicious" />
          {isOfFile
            ? "What the form holds is not checked yet. The answer below is for the file."
            : "The form has changed, and is not checked yet. The answer below is for what it held before."}
        </p>
      )}
      {view.state === "judged" && (
        <div className={isStale && !isOfFile ? "grayscale" : undefined}>
          <AnswerView key={view.check.id} answer={view.check.answer} fileName={view.check.fileName} />
        </div>
      )}
    </div>
  );
}

function announcement(view: View): string {
  if (view.state !== "judged") return view.state === "loading" ? "Checking" : "";
  const result = soleResult(view.check.answer);
  if (!result) return titleOf(view.check.answer);
  return headingOf(result) + (scoreOf(result) && `, threat probability ${scoreOf(result)}`);
}

function Empty(): ReactNode {
  return (
    <div className="card overflow-hidden">
      <Invitation icon={ScanSearch} title="Paste a link or a message, or pick an example">
        Two detectors read the text of each link: one for phishing and malware, one for attacks on the site. No link is
        visited, and the server keeps no record of it.
      </Invitation>
      <dl className="grid gap-px border-t bg-line max-sm:hidden sm:grid-cols-2 xl:grid-cols-4">
        {SCALE.map(([verdict, meaning]) => (
          <div key={verdict} className="space-y-1.5 bg-surface px-5 py-4">
            <dt>
              <VerdictBadge style={VERDICT_STYLES[verdict]} />
            </dt>
            <dd className="text-xs leading-5 text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Loading(): ReactNode {
  return (
    <div className="card min-h-104 divide-y">
      <p className="flex items-center gap-4 p-4 text-xl font-semibold tracking-tight text-muted sm:p-6">
        <LoaderCircle className="size-8 motion-safe:animate-spin sm:size-11" strokeWidth={1.75} />
        Checking…
        <button type="button" onClick={cancel} className="button ml-auto tracking-normal text-ink">
          Cancel
        </button>
      </p>
      <div className="space-y-4 p-4 *:rounded-lg *:bg-sunken motion-safe:animate-pulse sm:p-6">
        <div className="h-3 w-32" />
        <div className="h-12" />
        <div className="mt-10 h-3 w-40" />
        <div className="h-28" />
      </div>
    </div>
  );
}
