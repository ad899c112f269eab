import { type ReactNode, useState } from "react";
import type { Curves, Metrics } from "@/lib/core/engine/card";
import { SUSPICIOUS } from "@/lib/core/verdict/verdict";
import { classSizes, count, percent } from "../figures";
import { Panel } from "../panel";

interface Props {
  thresholds: Curves["thresholds"];
  test: Metrics;
  maliciousShare: number;
}

export function ThresholdSlider({ thresholds, test, maliciousShare }: Props): ReactNode {
  const [index, setIndex] = useState(
    Math.max(
      0,
      thresholds.findIndex(({ threshold }) => threshold >= SUSPICIOUS),
    ),
  );
  const { threshold, caught, falseAlarms } = thresholds[index];
  const { malicious, benign } = classSizes(test);
  const [right, wrong] = [(maliciousShare * caught) / malicious, ((1 - maliciousShare) * falseAlarms) / benign];
  const figures = [
    ["Caught", percent(caught / malicious), `${count(caught)} of ${count(malicious)} malicious rows`],
    ["False alarms", percent(falseAlarms / benign, 2), `${count(falseAlarms)} of ${count(benign)} benign rows`],
    [
      "Alarms that are right",
      right + wrong ? percent(right / (right + wrong)) : "–",
      `if ${percent(maliciousShare, 0)} of input is malicious`,
    ],
  ];
  return (
    <Panel
      title="Catches against false alarms"
      note="On rows held out from the training data. It shows the trade, and not what to expect in use."
    >
      <label className="block space-y-2 text-sm font-medium">
        <span className="block">
          Flag from a probability of <span className="text-accent tabular-nums">{threshold}</span>
        </span>
        <input
          type="range"
          max={thresholds.length - 1}
          value={index}
          aria-valuetext={`${threshold}: ${figures[0][1]} caught, ${figures[1][1]} false alarms`}
          onChange={(event) => setIndex(event.target.valueAsNumber)}
          className="h-6 w-full cursor-pointer accent-accent"
        />
      </label>
      <dl className="grid grid-cols-2 gap-4 @lg:grid-cols-3">
        {figures.map(([name, value, detail]) => (
          <div key={name}>
            <dt className="text-sm text-muted">{name}</dt>
            <dd className="text-2xl font-semibold tracking-tight tabular-nums">{value}</dd>
            <dd className="text-xs text-muted tabular-nums">{detail}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
