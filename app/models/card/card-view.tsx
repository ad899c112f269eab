import type { ReactNode } from "react";
import type { Card } from "@/lib/core/engine/card";
import { CalibrationChart, RocChart } from "../charts/detector-charts";
import { CharacterMap } from "../charts/character-map";
import { Comparison, UnseenNote } from "../comparison";
import { count, hasBothClasses } from "../figures";
import { Prose } from "../panel";
import { ThresholdSlider } from "./threshold-slider";

export function CardView({ card }: { card: Card }): ReactNode {
  const { name, version, trainedAt, data, curves, metrics, calibration, characterMap } = card;
  const rows = data.reduce((sum, file) => sum + file.rows, 0);
  return (
    <>
      <Prose>
        {name} was trained on {trainedAt.slice(0, 10)} from {count(rows)} rows.{" "}
        <b className="font-medium text-ink">These figures flatter it.</b> They are the model’s alone, without rules or
        policy, on rows held out from that same data, whose sources and years it knows. Input from other sources or a
        later time is harder.
      </Prose>
      {metrics.unseen && <UnseenNote />}
      {curves && hasBothClasses(metrics.test) && (
        <>
          <ThresholdSlider
            thresholds={curves.thresholds}
            test={metrics.test}
            maliciousShare={calibration.maliciousShare}
          />
          <div className="grid gap-4 @2xl:grid-cols-2">
            <RocChart thresholds={curves.thresholds} test={metrics.test} />
            <CalibrationChart reliability={curves.reliability} maliciousShare={calibration.maliciousShare} />
          </div>
        </>
      )}
      <Comparison label={`Results of ${version}`} reports={[{ id: version, card }]} />
      {characterMap && <CharacterMap points={characterMap} />}
    </>
  );
}
