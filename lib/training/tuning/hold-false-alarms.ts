import { calibrate, type Calibration, sigmoid } from "../../core/engine/card";
import { measureCases, type ScoredCase } from "../measure/held-out";

export type Scores = Record<"before" | "after", ScoredCase[]>;

const SHARPNESS = 2;
/** In log-odds. A model that needs more is wrecked, which the comparison then shows. */
const MAX_LOWERING = 10;

/**
 * How much further real benign texts rise than synthetic ones, which rehearsal holds down, in log-odds. Fitted to
 * fine-tunings of 300 to 40,000 links, and measured on domains of the training data that the model had not seen.
 */
function unseenRise(maliciousLessons: number): number {
  return 0.3 * Math.log1p(maliciousLessons / 2500);
}

/** Counts false alarms, and near misses in part, which makes the figure steadier. */
function softFalseAlarms(cases: ScoredCase[], calibration: Calibration, rise = 0): number {
  const benign = cases.filter(({ label }) => !label);
  return benign.reduce(
    (sum, { logit, trust }) => sum + sigmoid(SHARPNESS * (calibrate(calibration, logit, trust) + rise)),
    0,
  );
}

function falseAlarms(cases: ScoredCase[], calibration: Calibration): number {
  return measureCases(cases, calibration).confusion.falseAlarms;
}

/**
 * Lowers all scores until no more false alarms are expected than before, on synthetic texts and on real honest
 * rows. A fresh fit is out of the question: a feed has
 * one class, and a file of corrections holds only mistakes.
 */
export function holdFalseAlarms(
  old: Calibration,
  synthetic: Scores,
  maliciousLessons: number,
  honest: Scores = { before: [], after: [] },
): Calibration {
  const lowered = { ...old };
  const lowerWhile = (isTooHigh: () => boolean): void => {
    while (isTooHigh() && old.bias - lowered.bias < MAX_LOWERING) lowered.bias -= 0.02;
  };
  const [allowed, rise] = [softFalseAlarms(synthetic.before, old), unseenRise(maliciousLessons)];
  lowerWhile(() => softFalseAlarms(synthetic.after, lowered, rise) > allowed);
  for (const count of [softFalseAlarms, falseAlarms]) {
    const before = count(honest.before, old);
    lowerWhile(() => count(honest.after, lowered) > before);
  }
  return lowered;
}
