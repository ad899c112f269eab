import type { ReactNode } from "react";
import type { Report } from "@/lib/host/bundle-files";
import { EpochCharts } from "./charts/epoch-charts";
import { ConfusionMatrices } from "./confusion-matrices";
import { MetricsTable } from "./metrics-table";
import { Prose } from "./panel";

export function UnseenNote(): ReactNode {
  return (
    <Prose>
      The rows are split at random, and many repeat, so most held-out rows also stand in training.{" "}
      <b className="font-medium text-ink">All held-out rows</b> is the figure to hold against a published one.{" "}
      <b className="font-medium text-ink">Unseen strings</b> are those that training never saw: only they tell how well
      a model generalises.
    </Prose>
  );
}

export function Comparison({ label, reports }: { label: string; reports: Report[] }): ReactNode {
  return (
    <>
      <MetricsTable label={label} reports={reports} />
      <EpochCharts runs={reports.map(({ id, card }) => ({ id, history: card.history }))} />
      <ConfusionMatrices reports={reports} />
    </>
  );
}
