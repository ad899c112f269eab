import type { ReactNode } from "react";
import type { Curves, Metrics } from "@/lib/core/engine/card";
import { classSizes, percent } from "../figures";
import { Panel } from "../panel";
import { LinePlot } from "./line-plot";

const share = (value: number): string => `${Number((100 * value).toPrecision(3))}%`;
/** The share of a handful of rows is chance. */
const MIN_CALIBRATION_ROWS = 30;
const WHOLE_SCALE = { domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], format: share };

export function RocChart({ thresholds, test }: Pick<Curves, "thresholds"> & { test: Metrics }): ReactNode {
  const { malicious, benign } = classSizes(test);
  // A logarithmic axis has no place for zero.
  const points = [{ caught: malicious, falseAlarms: benign }, ...thresholds]
    .filter(({ falseAlarms }) => falseAlarms > 0)
    .map(({ caught, falseAlarms }): [number, number] => [falseAlarms / benign, caught / malicious]);
  const decades = Math.ceil(Math.log10(benign));
  const ticks = Array.from({ length: decades + 1 }, (_, index) => 10 ** (index - decades));
  return (
    <Panel title="ROC curve" note="The share caught at each rate of false alarms. The left end is what counts in use.">
      <LinePlot
        label="ROC curve"
        lines={[{ name: "Caught", points }]}
        x={{ name: "False alarms (log scale)", format: share, scale: "log", domain: [ticks[0], 1], ticks }}
        y={WHOLE_SCALE}
      />
    </Panel>
  );
}

export function CalibrationChart({
  reliability,
  maliciousShare,
}: Pick<Curves, "reliability"> & { maliciousShare: number }): ReactNode {
  const sound = reliability.filter(({ rows }) => rows >= MIN_CALIBRATION_ROWS);
  const note = [
    `The share that was malicious, if ${percent(maliciousShare, 0)} of all input is. On the diagonal, a probability means what it says.`,
    sound.length < reliability.length &&
      `Left out: ${reliability.length - sound.length} of ${reliability.length} points, which rest on under ${MIN_CALIBRATION_ROWS} rows.`,
  ];
  return (
    <Panel title="Calibration" note={note.filter(Boolean).join(" ")}>
      <LinePlot
        diagonal
        label="Calibration"
        lines={[{ name: "Malicious", points: sound.map(({ predicted, observed }) => [predicted, observed]) }]}
        x={{ ...WHOLE_SCALE, name: "Probability given" }}
        y={WHOLE_SCALE}
      />
    </Panel>
  );
}
