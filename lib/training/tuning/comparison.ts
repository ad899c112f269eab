import { calibrate, sigmoid } from "../../engine/calibration";
import type { Calibration, Metrics } from "../../engine/card";
import type { ScoredCase } from "../held-out";
import { percent } from "../metrics";

const SHARPNESS = 2;
/** In log-odds. A model that needs more is wrecked, which the comparison then shows. */
const MAX_LOWERING = 10;
/** How much ROC-AUC on the synthetic texts may fall before it counts as forgetting. */
const MAX_FORGETTING = 0.02;

export interface Comparison {
  /** On the user's held-out rows, and on synthetic texts in the style of the first training data. */
  heldOut: { before: Metrics; after: Metrics };
  synthetic: { before: Metrics; after: Metrics };
}

/** Counts false alarms, and near misses in part, which makes the figure steadier. */
function softFalseAlarms(cases: ScoredCase[], calibration: Calibration): number {
  const benign = cases.filter(({ label }) => !label);
  return benign.reduce(
    (sum, { logit, established }) => sum + sigmoid(SHARPNESS * calibrate(calibration, logit, established)),
    0,
  );
}

/**
 * Lowers all scores until there are no more false alarms than before. A fresh fit is out of the question: a feed has
 * one class, and a file of corrections holds only mistakes.
 */
export function holdFalseAlarms(old: Calibration, before: ScoredCase[], after: ScoredCase[]): Calibration {
  const [allowed, lowered] = [softFalseAlarms(before, old), { ...old }];
  while (softFalseAlarms(after, lowered) > allowed && old.bias - lowered.bias < MAX_LOWERING) lowered.bias -= 0.02;
  return lowered;
}

/** Why the new model is worse than the old, or undefined where it is not. */
export function whyWorse({ heldOut, synthetic }: Comparison, maliciousShare: number): string | undefined {
  // A class that the rows lack adds the same to both sides.
  const errors = ({ recall, falseAlarmRate }: Metrics): number =>
    maliciousShare * (1 - recall) + (1 - maliciousShare) * falseAlarmRate;
  if (errors(heldOut.after) > errors(heldOut.before)) {
    return `it is wrong more often on the held-out rows, weighed as if ${percent(maliciousShare, 0)} were malicious`;
  }
  if (heldOut.after.rocAuc < heldOut.before.rocAuc) return "its ROC-AUC on the held-out rows is lower";
  if (synthetic.after.rocAuc < synthetic.before.rocAuc - MAX_FORGETTING) return "it has forgotten part of what it knew";
  return undefined;
}

/** The comparison as rows for `console.table`. A figure that needs a missing class is left out. */
export function comparisonTable({ heldOut, synthetic }: Comparison): Record<string, object> {
  const row = ({ confusion: { caught, missed, falseAlarms, passed }, rocAuc }: Metrics): object => {
    const [malicious, benign] = [caught + missed, falseAlarms + passed];
    return {
      ...(malicious && { caught: `${caught} of ${malicious}` }),
      ...(benign && { "false alarms": `${falseAlarms} of ${benign}` }),
      ...(malicious && benign && { "ROC-AUC": Number(rocAuc.toFixed(4)) }),
    };
  };
  return {
    "held-out rows, old": row(heldOut.before),
    "held-out rows, new": row(heldOut.after),
    "synthetic texts, old": row(synthetic.before),
    "synthetic texts, new": row(synthetic.after),
  };
}
