import { Regression } from "../../../core/engine/regression";
import { firstSquares, learnRegression } from "../../network/regression-learner";

const BUCKETS = 2 ** 20;
const RATE = 0.06;

/** A quick opinion of which text is an attack: weaker than the network's, but learned in seconds. */
export class AttackRegression {
  private readonly regression = new Regression(new Float32Array(BUCKETS));
  private readonly squares = firstSquares(BUCKETS);

  /** The log-odds that the text is an attack. */
  score(text: string): number {
    return this.regression.score(withoutHost(text));
  }

  highest(texts: string[]): string {
    if (texts.length === 1) return texts[0];
    const scores = texts.map((text) => this.score(text));
    return texts[scores.indexOf(Math.max(...scores))];
  }

  learn(text: string, label: 0 | 1): void {
    learnRegression(this.regression, this.squares, [{ text: withoutHost(text), label }], RATE);
  }
}

/** The regression weighs what stands before a first slash apart, as a link's host. */
function withoutHost(text: string): string {
  return `/${text}`;
}
