import { sigmoid } from "../../core/engine/card";
import type { Regression } from "../../core/engine/regression";
import type { Example } from "../tasks/task";

/** Where each weight's summed squares start. It keeps an n-gram's first steps in proportion to the error. */
export function firstSquares(buckets: number, damping = 0.3): Float32Array {
  return new Float32Array(buckets).fill(damping);
}

/** One pass of AdaGrad over the examples. `squares` holds each weight's summed squared gradients. No weight falls below `lowest`. */
export function learnRegression(
  regression: Regression,
  squares: Float32Array,
  examples: Example[],
  rate: number,
  lowest = -Infinity,
): void {
  const { weights } = regression;
  for (const { text, rival, label, target = label, weight = 1, margin = 0 } of examples) {
    const features = regression.featuresOf(rival && regression.score(rival) > regression.score(text) ? rival : text);
    const slope = weight * (sigmoid(regression.logitOf(features) - margin) - target);
    for (const feature of features) {
      squares[feature] += slope * slope;
      weights[feature] = Math.max(lowest, weights[feature] - (rate * slope) / Math.sqrt(squares[feature]));
    }
  }
}
