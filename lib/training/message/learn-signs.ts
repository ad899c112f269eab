import { sigmoid } from "../../core/engine/card";
import type { SignWeights } from "../../core/engine/message-bundle";
import { logOddsOfSigns, type Sign, SIGN_CODES } from "../../core/verdict/message/signs";

export interface SignCase {
  signs: Pick<Sign, "code" | "strength">[];
  label: 0 | 1;
  weight: number;
}

const ROUNDS = 200;
const MAX_STEP = 0.5;

/** Fits the weights, none below zero, by Newton's method. Each is pulled towards `prior` as hard as `pull` mails could. */
export function learnSigns(cases: SignCase[], prior: SignWeights, pull: number): SignWeights {
  const weights = Object.fromEntries(SIGN_CODES.map((code) => [code, prior.weights[code] ?? 0]));
  const model = { bias: prior.bias, weights };
  const logOdds = cases.map(({ signs }) => logOddsOfSigns(model, signs));
  const strengths = SIGN_CODES.map((code) =>
    cases.map(({ signs }) => signs.find((sign) => sign.code === code)?.strength ?? 0),
  );
  const always = cases.map(() => 1);

  function step(value: number, start: number, strength: number[], lowest: number): number {
    let [slope, curvature] = [pull * (value - start), pull];
    cases.forEach(({ label, weight }, index) => {
      if (strength[index] === 0) return;
      const probability = sigmoid(logOdds[index]);
      slope += weight * (probability - label) * strength[index];
      curvature += weight * probability * (1 - probability) * strength[index] ** 2;
    });
    const next = Math.max(lowest, value - Math.max(-MAX_STEP, Math.min(MAX_STEP, slope / curvature)));
    strength.forEach((each, index) => (logOdds[index] += (next - value) * each));
    return next;
  }

  for (let round = 0; round < ROUNDS; round++) {
    model.bias = step(model.bias, prior.bias, always, -Infinity);
    SIGN_CODES.forEach(
      (code, index) => (weights[code] = step(weights[code], prior.weights[code] ?? 0, strengths[index], 0)),
    );
  }
  return model;
}

/** Lowers the bias until the signs flag at most `limit` of each of these kinds of honest mail. */
export function withinFalseAlarms(
  model: SignWeights,
  honestKinds: { cases: SignCase[]; limit: number }[],
): SignWeights {
  const firstTooMany = honestKinds.map(({ cases, limit }) => {
    const scores = cases.map(({ signs }) => logOddsOfSigns(model, signs)).sort((a, b) => b - a);
    return scores[Math.floor(limit * scores.length)] + 0.01;
  });
  return { ...model, bias: model.bias - Math.max(0, ...firstTooMany) };
}
