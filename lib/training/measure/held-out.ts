import { alongside } from "../../core/alongside";
import { calibrate, type Calibration, type Metrics, sigmoid } from "../../core/engine/card";
import type { Screen } from "../../core/engine/screen";
import type { Case } from "../tasks/task";
import { measure, type Scored } from "./metrics";

export interface ScoredCase extends Case {
  logit: number;
}

// Stands in for a row with nothing to read, which serving calls harmless.
const NOTHING_TO_READ = -20;

/** Gives each case the raw log-odds of its highest text that the screen does not clear. */
export async function scoreCases(
  cases: Case[],
  score: (texts: string[]) => Promise<Float32Array[]>,
  screen?: Screen,
): Promise<ScoredCase[]> {
  const outputs = await alongside(cases, (held) => held.texts.filter((text) => !screen?.clears(text)), score);
  return cases.map((held, index) => {
    const logit = outputs[index].reduce((highest, [each]) => Math.max(highest, each), NOTHING_TO_READ);
    return { ...held, logit };
  });
}

export function calibrated(cases: ScoredCase[], calibration: Calibration): Scored[] {
  return cases.map(({ label, logit, trust }) => ({
    label,
    probability: sigmoid(calibrate(calibration, logit, trust)),
  }));
}

export function measureCases(cases: ScoredCase[], calibration: Calibration): Metrics {
  return measure(calibrated(cases, calibration));
}

export function meanLoss(cases: ScoredCase[]): number {
  return cases.reduce((sum, { label, logit }) => sum + Math.log1p(Math.exp(label ? -logit : logit)), 0) / cases.length;
}
