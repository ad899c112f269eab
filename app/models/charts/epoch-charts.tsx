"use client";

import type { ReactNode } from "react";
import type { EpochRecord } from "@/lib/core/engine/card";
import { hasBothClasses } from "../figures";
import { Panel } from "../panel";
import { LinePlot } from "./line-plot";
import { roundAxis } from "./round-axis";

const MEASURES: Record<string, (record: EpochRecord) => number> = {
  "Training loss": (record) => record.trainLoss,
  "Validation loss": (record) => record.validationLoss,
  "Validation ROC-AUC": (record) => record.validation.rocAuc,
};

/** Gives the axis room even where every epoch is near 1. */
const LEAST_ROC_AUC_RANGE = [0.98, 1];

const short = (value: number): string => String(Number(value.toFixed(4)));

export function EpochCharts({ runs }: { runs: { id: string; history: EpochRecord[] }[] }): ReactNode {
  const records = runs.flatMap(({ history }) => history);
  const hasRocAuc = records.every(({ validation }) => hasBothClasses(validation));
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
            x={{
              name: "Epoch",
              format: String,
              ...roundAxis(
                records.map(({ epoch }) => epoch),
                1,
              ),
            }}
            y={{
              format: short,
              ...roundAxis([...records.map(measure), ...(title.endsWith("AUC") ? LEAST_ROC_AUC_RANGE : [])], 0.0001),
            }}
          />
        </Panel>
      ))}
    </div>
  );
}
