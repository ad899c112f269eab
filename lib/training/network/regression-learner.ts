import { sigmoid } from "../../engine/card";
import type { Regression } from "../../engine/regression";
import type { Example } from "../tasks/task";

/** Keeps an n-gram's first steps in proportion to the error, so that a row that is already right teaches little. */
const FIRST_SQUARES = 0.3;

/** One pass of AdaGrad over the examples. `squares` holds each weight's summed squared gradients. */
export function learnRegression(
  regression: Regression,
  squares: Float32Array,
  examples: Example[],
  rate: number,
): void {
  const { weights } = regression;
  for (const { text, label, target = label, weight = 1 } of examples) {
    const features = regression.featuresOf(text);
    const slope = weight * (sigmoid(regression.logitOf(features)) - target);
    for (const feature of features) {
      squares[feature] += slope * slope;
      weights[feature] -= (rate * slope) / Math.sqrt(FIRST_SQUARES + squares[feature]);
    }
  }
}
