import { Regression } from "../../core/engine/regression";
import { isPlain, Screen, SCREEN_LIMIT, screenNgrams } from "../../core/engine/screen";
import { shuffled } from "../random";
import type { Example } from "../tasks/task";
import { firstSquares, learnRegression } from "./regression-learner";

const PASSES = 2;
const RATE = 0.1;
/** To clear an attack loses it, and to hold a harmless text back only costs time. So attacks weigh more, and aim higher. */
const ATTACK_WEIGHT = 20;
const MARGIN = SCREEN_LIMIT + 2;

/** Learns which plain texts the network need not read, and gives the screen as it will be stored. */
export function learnScreen(examples: Example[], buckets: number, random: () => number): Screen {
  const plain = examples
    .filter(({ text }) => isPlain(text))
    .map(({ text, label }) => ({ text, label, weight: label ? ATTACK_WEIGHT : 1, margin: MARGIN }));
  const regression = new Regression(new Float32Array(buckets), screenNgrams);
  const squares = firstSquares(buckets);
  for (let pass = 0; pass < PASSES; pass++) learnRegression(regression, squares, shuffled(plain, random), RATE, 0);
  return Screen.fromBytes(regression.toBytes());
}
