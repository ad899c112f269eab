import { calibrate, type Calibration, sigmoid, toLogOdds } from "../../core/engine/card";
import type { Recipe } from "../recipe";
import type { ScoredCase } from "./held-out";

const ROUNDS = 200;
// Pulls towards the network's own scores, which matters only when there are few cases or they separate perfectly.
const PRIOR_STRENGTH = 0.5;
const MAX_STEP = 0.5;
// In a small set, one wrong label would otherwise silence the model.
const MAX_LOWERING = 2;

/** Platt scaling, with the classes weighted as if `maliciousShare` of the cases were malicious. */
export function fitCalibration(
  cases: ScoredCase[],
  {
    maliciousShare,
    maxFalseAlarms = 1,
    establishedLogOdds = 0,
    knownLogOdds,
  }: Pick<Recipe, "maliciousShare" | "maxFalseAlarms" | "establishedLogOdds" | "knownLogOdds">,
): Calibration {
  const share = cases.filter((held) => held.label).length / cases.length;
  if (maliciousShare === undefined) return { maliciousShare: share, scale: 1, bias: 0, established: 0 };
  const classWeights = [(1 - maliciousShare) / (1 - share), maliciousShare / share];
  const prior = { scale: 1, bias: toLogOdds(maliciousShare) };
  const fitted = { maliciousShare, ...prior, established: establishedLogOdds, known: knownLogOdds };

  // Newton's method, one coefficient at a time.
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of ["scale", "bias"] as const) {
      let slope = PRIOR_STRENGTH * (fitted[name] - prior[name]);
      let curvature = PRIOR_STRENGTH;
      for (const { label, logit, trust } of cases) {
        const probability = sigmoid(calibrate(fitted, logit, trust));
        const feature = name === "scale" ? logit : 1;
        slope += classWeights[label] * (probability - label) * feature;
        curvature += classWeights[label] * probability * (1 - probability) * feature ** 2;
      }
      fitted[name] -= Math.max(-MAX_STEP, Math.min(MAX_STEP, slope / curvature));
    }
  }
  return withFewerFalseAlarms(fitted, cases, maxFalseAlarms);
}

/** Calibrating for a smaller share of threats lowers every score by the same log-odds. */
function withFewerFalseAlarms(fitted: Calibration, cases: ScoredCase[], limit: number): Calibration {
  const honest = cases.filter(({ label }) => !label).map((held) => calibrate(fitted, held.logit, held.trust));
  const firstTooMany = honest.sort((a, b) => b - a)[Math.floor(limit * honest.length)] ?? -1;
  if (firstTooMany < 0) return fitted;
  const lowering = Math.min(MAX_LOWERING, firstTooMany + 1e-6);
  return {
    ...fitted,
    maliciousShare: sigmoid(toLogOdds(fitted.maliciousShare) - lowering),
    bias: fitted.bias - lowering,
  };
}
