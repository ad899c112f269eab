"use client";

import type { ReactNode } from "react";
import type { EpochRecord } from "@/lib/engine/card";
import { hasBothClasses } from "../figures";
import { Panel } from "../panel";
import { LinePlot } from "./line-plot";

const MEASURES: Record<string, (record: EpochRecord) => number> = {
  "Training loss": (record) => record.trainLoss,
  "Validation loss": (record) => record.validationLoss,
  "Validation ROC-AUC": (record) => record.validation.rocAuc,
};

const short = (value: number): string => String(Number(value.toFixed(4)));

/** Rounds down, so that the axis has room even where every epoch is near 1. */
const lowestRocAuc = (lowest: number): number => Math.min(0.98, Math.floor(lowest * 50) / 50);

export function EpochCharts({ runs }: { runs: { id: string; history: EpochRecord[] }[] }): ReactNode {
  const hasRocAuc = runs.every(({ history }) => history.every(({ validation }) => hasBothClasses(validation)));
  const measures = Object.entries(MEASURES).slice(0, hasRocAuc ? undefined : -1);
  return (
    <div className="grid gap-4 @3xl:grid-cols-3">
      {measures.map(([title, measure]) => (
        <Panel key={title} title={title}>
          <LinePlot
            label={`${title} by epoch`}
            lines={runs.map(({ id, history }) => ({
              name: id,
              points: history.map((record) => [record.epoch, measure(record)]),
            }))}
            x={{ name: "Epoch", format: String, domain: [1, "dataMax"], allowDecimals: false }}
            y={{ format: short, domain: title.endsWith("AUC") ? [lowestRocAuc, 1] : ["auto", "auto"] }}
          />
        </Panel>
      ))}
    </div>
  );
}
