import type { ReactNode } from "react";
import type { Report } from "@/lib/host/bundle-files";
import type { Card, Metrics } from "@/lib/core/engine/card";
import { classSizes, count, hasBothClasses, percent } from "./figures";
import { WideTable } from "./panel";

const COLUMNS = { accuracy: "Accuracy", precision: "Precision", recall: "Recall", f1: "F1", rocAuc: "ROC-AUC" };
type Column = keyof typeof COLUMNS;

function linesOf({ metrics, published }: Card): [string, Partial<Metrics>][] {
  const lines = {
    "All held-out rows": metrics.test,
    "Unseen strings": metrics.unseen,
    "Later data": metrics.later,
    Published: published,
  };
  return Object.entries(lines).filter((line): line is [string, Partial<Metrics>] => line[1] !== undefined);
}

function figure(metrics: Partial<Metrics>, column: Column): string {
  const value = metrics[column];
  if (value === undefined || (column !== "accuracy" && !hasBothClasses(metrics))) return "–";
  // Published figures have two decimals.
  return column === "rocAuc" ? value.toFixed(metrics.confusion ? 4 : 2) : percent(value);
}

function rowCount({ confusion }: Partial<Metrics>): string {
  return confusion ? count(classSizes({ confusion }).benign + classSizes({ confusion }).malicious) : "–";
}

/** Every set of figures that each card holds, one under the other, so that none is ever shown without the rest. */
export function MetricsTable({ label, reports }: { label: string; reports: Report[] }): ReactNode {
  return (
    <WideTable label={label}>
      <thead className="text-xs whitespace-nowrap text-muted *:*:font-medium">
        <tr>
          <th className="text-left">Model</th>
          <th className="text-left">Measured on</th>
          {Object.values(COLUMNS).map((name) => (
            <th key={name}>{name}</th>
          ))}
          <th>Rows</th>
        </tr>
      </thead>
      {reports.map(({ id, card }) => (
        <tbody key={id} className="border-t">
          {linesOf(card).map(([name, metrics], index, lines) => (
            <tr key={name} className={metrics === card.published ? "text-muted" : undefined}>
              {index === 0 && (
                <th scope="rowgroup" rowSpan={lines.length} className="w-1/4 min-w-32 text-left align-top font-medium">
                  {card.name}
                  <span className="block font-mono text-xs leading-5 font-normal wrap-anywhere text-muted">{id}</span>
                  <span className="block text-xs font-normal text-muted">{card.notes?.join(" ")}</span>
                </th>
              )}
              <th scope="row" className="text-left font-normal whitespace-nowrap">
                {name}
              </th>
              {(Object.keys(COLUMNS) as Column[]).map((column) => (
                <td key={column} className={column === "f1" ? "font-semibold" : undefined}>
                  {figure(metrics, column)}
                </td>
              ))}
              <td className="text-muted">{rowCount(metrics)}</td>
            </tr>
          ))}
        </tbody>
      ))}
    </WideTable>
  );
}
