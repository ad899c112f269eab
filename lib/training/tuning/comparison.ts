import type { Metrics } from "../../core/engine/card";
import { percent } from "../measure/metrics";

/** How much ROC-AUC on the synthetic texts may fall before it counts as forgetting. */
const MAX_FORGETTING = 0.02;

export interface Comparison {
  /** On the user's held-out rows, and on synthetic texts in the style of the first training data. */
  heldOut: { before: Metrics; after: Metrics };
  synthetic: { before: Metrics; after: Metrics };
  /** On real honest rows from elsewhere. */
  honest: { before: Metrics; after: Metrics };
}

/** Fewer cannot show a change in something as rare as a false alarm. */
export const MIN_HONEST_ROWS = 200;

const honestIn = ({ confusion }: Metrics): number => confusion.falseAlarms + confusion.passed;

/** What is missing to tell whether the new model raises more false alarms, or undefined where nothing is. */
export function whyUnproven({ heldOut, honest }: Comparison): string | undefined {
  const rows = honestIn(heldOut.after) + honestIn(honest.after);
  if (rows >= MIN_HONEST_ROWS) return undefined;
  return (
    `it was measured on ${rows} real honest rows, and it takes ${MIN_HONEST_ROWS} to see its false alarms. ` +
    "Give --honest a CSV of your ordinary links or requests, labelled 0"
  );
}

/** Why the new model is worse than the old, or undefined where it is not. */
export function whyWorse({ heldOut, synthetic, honest }: Comparison, maliciousShare: number): string | undefined {
  if ([heldOut, honest].some(({ before, after }) => after.confusion.falseAlarms > before.confusion.falseAlarms)) {
    return "it raises more false alarms on real honest rows";
  }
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
export function comparisonTable({ heldOut, synthetic, honest }: Comparison): Record<string, object> {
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
    ...(honestIn(honest.after) > 0 && {
      "honest rows, old": row(honest.before),
      "honest rows, new": row(honest.after),
    }),
    "synthetic texts, old": row(synthetic.before),
    "synthetic texts, new": row(synthetic.after),
  };
}
