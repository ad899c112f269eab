import type { ReactNode } from "react";
import type { Report } from "@/lib/host/bundle-files";
import type { Metrics } from "@/lib/core/engine/card";
import { count } from "./figures";
import { Panel } from "./panel";

const RIGHT = "rounded-md bg-benign-tint py-2 text-sm font-semibold text-benign";
const WRONG = "rounded-md bg-malicious-tint py-2 text-sm font-semibold text-malicious";

function Matrix({ caption, metrics: { confusion } }: { caption: string; metrics: Metrics }): ReactNode {
  return (
    <table className="w-full table-fixed border-separate border-spacing-1 text-center text-xs tabular-nums [&_th]:font-normal [&_th]:text-muted">
      <caption className="px-1 text-left font-medium wrap-anywhere">{caption}</caption>
      <tbody>
        <tr>
          <td />
          <th scope="col">Flagged</th>
          <th scope="col">Passed</th>
        </tr>
        <tr>
          <th scope="row" className="text-left">
            Malicious
          </th>
          <td className={RIGHT}>{count(confusion.caught)}</td>
          <td className={WRONG}>{count(confusion.missed)}</td>
        </tr>
        <tr>
          <th scope="row" className="text-left">
            Benign
          </th>
          <td className={WRONG}>{count(confusion.falseAlarms)}</td>
          <td className={RIGHT}>{count(confusion.passed)}</td>
        </tr>
      </tbody>
    </table>
  );
}

export function ConfusionMatrices({ reports }: { reports: Report[] }): ReactNode {
  return (
    <Panel title="Confusion matrices" note="At a threshold of 0.5.">
      <div className="grid grid-cols-[repeat(auto-fill,minmax(14rem,1fr))] gap-5">
        {reports.map(({ id, card: { metrics } }) => (
          <div key={id} className="space-y-3">
            <Matrix caption={`${id}, all held-out rows`} metrics={metrics.test} />
            {metrics.unseen && <Matrix caption={`${id}, unseen strings`} metrics={metrics.unseen} />}
          </div>
        ))}
      </div>
    </Panel>
  );
}
