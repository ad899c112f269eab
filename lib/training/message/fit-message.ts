import { sigmoid } from "../../core/engine/card";
import type { MessageModel } from "../../core/engine/message-bundle";
import { logOddsOfSigns } from "../../core/verdict/message/judge-message";
import { type Sign, SIGN_CODES } from "../../core/verdict/message/signs";

export interface MessageCase {
  signs: Sign[];
  label: 0 | 1;
  weight: number;
}

const ROUNDS = 300;
/** Pulls each weight towards zero, as much as this many honest messages would. */
const PRIOR_STRENGTH = 1;

/** Fits the weights, none below zero, for input of which `maliciousShare` is phishing. */
export function fitMessageModel(cases: MessageCase[], maliciousShare: number): MessageModel {
  const totals = [0, 1].map((label) => cases.reduce((sum, held) => sum + (held.label === label ? held.weight : 0), 0));
  const classWeights = [1, (totals[0] / totals[1]) * (maliciousShare / (1 - maliciousShare))];
  const model: MessageModel = { bias: 0, weights: Object.fromEntries(SIGN_CODES.map((code) => [code, 0])) };

  /** One step of Newton's method for one coefficient. */
  function step(value: number, strengthIn: (held: MessageCase) => number, prior: number): number {
    let [slope, curvature] = [prior * value, PRIOR_STRENGTH];
    for (const held of cases) {
      const strength = strengthIn(held);
      if (strength === 0) continue;
      const [probability, weight] = [
        sigmoid(logOddsOfSigns(model, held.signs)),
        held.weight * classWeights[held.label],
      ];
      slope += weight * (probability - held.label) * strength;
      curvature += weight * probability * (1 - probability) * strength ** 2;
    }
    return value - Math.max(-0.5, Math.min(0.5, slope / curvature));
  }

  for (let round = 0; round < ROUNDS; round++) {
    model.bias = step(model.bias, () => 1, 0);
    for (const code of SIGN_CODES) {
      const strengthIn = ({ signs }: MessageCase): number => signs.find((sign) => sign.code === code)?.strength ?? 0;
      model.weights[code] = Math.max(0, step(model.weights[code], strengthIn, PRIOR_STRENGTH));
    }
  }
  return model;
}

/** Lowers the bias until at most `limit` of these honest messages' weight is flagged. */
export function withinFalseAlarms(model: MessageModel, honest: MessageCase[], limit: number): MessageModel {
  const scored = honest
    .map(({ signs, weight }) => ({ logOdds: logOddsOfSigns(model, signs), weight }))
    .sort((a, b) => b.logOdds - a.logOdds);
  let allowed = limit * honest.reduce((sum, { weight }) => sum + weight, 0);
  const firstTooMany = scored.find(({ weight }) => (allowed -= weight) < 0)!.logOdds;
  return { ...model, bias: model.bias - Math.max(0, firstTooMany + 0.01) };
}
