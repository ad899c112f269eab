import { sigmoid } from "../engine/calibration";
import type { Calibration } from "../engine/card";
import type { ScoredCase } from "./held-out";

const ROUNDS = 200;
// Pulls towards the network's own scores, which matters only when there are few cases or they separate perfectly.
const PRIOR_STRENGTH = 0.5;
const MAX_STEP = 0.5;

/** Platt scaling, with the classes weighted as if `maliciousShare` of the cases were malicious. */
export function fitCalibration(cases: ScoredCase[], maliciousShare: number): Calibration {
  const share = cases.filter((held) => held.label).length / cases.length;
  const classWeights = [(1 - maliciousShare) / (1 - share), maliciousShare / share];
  const features = [(held: ScoredCase) => held.logit, () => 1, (held: ScoredCase) => Number(held.established ?? 0)].map(
    (feature) => Float64Array.from(cases, feature),
  );
  const prior = [1, Math.log(maliciousShare / (1 - maliciousShare)), 0];
  const fitted = [...prior];

  // Newton's method, one coefficient at a time.
  for (let round = 0; round < ROUNDS; round++) {
    features.forEach((feature, index) => {
      let slope = PRIOR_STRENGTH * (fitted[index] - prior[index]);
      let curvature = PRIOR_STRENGTH;
      cases.forEach(({ label }, row) => {
        const probability = sigmoid(fitted[0] * features[0][row] + fitted[1] + fitted[2] * features[2][row]);
        slope += classWeights[label] * (probability - label) * feature[row];
        curvature += classWeights[label] * probability * (1 - probability) * feature[row] ** 2;
      });
      fitted[index] -= Math.max(-MAX_STEP, Math.min(MAX_STEP, slope / curvature));
    });
  }
  const [scale, bias, established] = fitted;
  return { maliciousShare, scale, bias, established };
}
