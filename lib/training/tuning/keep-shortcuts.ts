import type { Calibration, Card } from "../../core/engine/card";
import type { Regression } from "../../core/engine/regression";
import { isPlain, Screen, SCREEN_LIMIT } from "../../core/engine/screen";
import type { Example } from "../tasks/task";

// A screen or a range of doubt would keep the network from what it has just learned. Widening them would cost speed
// on every text, so their regressions learn to let the lessons through.

/** In log-odds: how far inside a lesson is put, so that its kin get in too, and rounding to 8 bits does no harm. */
const DEPTH = 2;

/**
 * Moves each text's score to `goal`, if it is on the far side of it: below for `direction` 1, above for -1. The fewer
 * `ordinary` texts have an n-gram, the more of the move it takes, so those keep their scores.
 */
function admit(regression: Regression, texts: string[], goal: number, direction: 1 | -1, ordinary: string[]): void {
  const uses = new Uint32Array(regression.weights.length);
  for (const text of ordinary) for (const feature of regression.featuresOf(text)) uses[feature]++;
  for (const text of texts) {
    const features = regression.featuresOf(text);
    const lacking = goal - regression.logitOf(features);
    if (lacking * direction <= 0) continue;
    const shares = Array.from(features, (feature) => 1 / (1 + uses[feature]));
    const whole = shares.reduce((sum, share) => sum + share, 0);
    features.forEach((feature, index) => (regression.weights[feature] += (lacking * shares[index]) / whole));
  }
}

const textsOf = (examples: Example[], label: 0 | 1): string[] =>
  examples.filter((example) => example.label === label).map(({ text }) => text);

/** Makes the regression ask the network about each lesson that it would get wrong alone. */
export function doubtLessons(
  regression: Regression,
  [low, high]: NonNullable<Card["doubt"]>,
  lessons: Example[],
  reminders: Example[],
): void {
  admit(regression, textsOf(lessons, 1), low + DEPTH, 1, textsOf(reminders, 0));
  admit(regression, textsOf(lessons, 0), high - DEPTH, -1, textsOf(reminders, 1));
}

/** The range stays where it was among the calibrated log-odds. */
export function movedDoubt({ doubt, calibration: old }: Card, calibration: Calibration): Card["doubt"] {
  return doubt?.map((logit) => logit + (old.bias - calibration.bias) / old.scale) as Card["doubt"];
}

/** A screen that clears none of the malicious lessons. No weight falls, so it clears no attack that it held before. */
export function screenFor(old: Screen, lessons: Example[], reminders: Example[]): Screen {
  const regression = old.regression.inFloats();
  const harmless = textsOf([...lessons, ...reminders], 0).filter(isPlain);
  admit(regression, textsOf(lessons, 1).filter(isPlain), SCREEN_LIMIT + DEPTH, 1, harmless);
  return Screen.fromBytes(regression.toBytes());
}
