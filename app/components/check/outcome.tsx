import { CircleX, LoaderCircle, ScanSearch } from "lucide-react";
import type { ReactNode } from "react";
import { formatProbability, type Verdict } from "@/lib/verdict/result";
import { ResultView } from "../result/result-view";
import { UserText } from "../result/user-text";
import { VerdictBadge } from "../result/verdict-badge";
import { VERDICT_STYLES } from "../result/verdict-style";
import { Invitation } from "../shell/invitation";
import type { View } from "./use-checks";

const SCALE: [Verdict, string][] = [
  ["malicious", "Probability of 0.80 or more"],
  ["suspicious", "From 0.50 up to 0.80"],
  ["benign", "Below 0.50, on the text alone"],
  ["unknown", "Below 0.50, but the target is hidden, as by a shortener"],
];

export function Outcome({ view }: { view: View }): ReactNode {
  return (
    <div>
      <p role="status" className="sr-only">
        {announcement(view)}
      </p>
      {view.state === "empty" && <Empty />}
      {view.state === "loading" && <Loading />}
      {view.state === "failed" && <Failed message={view.message} />}
      {view.state === "judged" && <ResultView result={view.check.result} request={view.check.submission} />}
    </div>
  );
}

function announcement(view: View): string {
  if (view.state !== "judged") return view.state === "loading" ? "Checking" : "";
  const { verdict, probability } = view.check.result;
  return `${VERDICT_STYLES[verdict].label}, threat probability ${formatProbability(probability)}`;
}

function Empty(): ReactNode {
  return (
    <div className="card overflow-hidden">
      <Invitation icon={ScanSearch} title="Paste a URL, or pick an example">
        Two detectors read its text: one for phishing and malware, one for attacks on the site. The link is not visited,
        and the server keeps no record of it.
      </Invitation>
      <dl className="grid gap-px border-t bg-line sm:grid-cols-2 xl:grid-cols-4">
        {SCALE.map(([verdict, meaning]) => (
          <div key={verdict} className="space-y-1.5 bg-surface px-5 py-4">
            <dt>
              <VerdictBadge verdict={verdict} />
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
    <div aria-hidden className="card min-h-104 divide-y">
      <p className="flex items-center gap-4 p-4 text-xl font-semibold tracking-tight text-muted sm:p-6">
        <LoaderCircle className="size-8 motion-safe:animate-spin sm:size-11" strokeWidth={1.75} />
        Reading the URL…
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

function Failed({ message }: { message: string }): ReactNode {
  return (
    <div role="alert" className="card flex gap-4 p-4 sm:p-6">
      <CircleX className="size-8 shrink-0 text-muted sm:size-11" strokeWidth={1.75} />
      <div className="min-w-0 space-y-1">
        <h2 className="text-xl font-semibold tracking-tight">Nothing was checked</h2>
        <p className="text-sm wrap-anywhere">
          <UserText text={message} />
        </p>
      </div>
    </div>
  );
}
