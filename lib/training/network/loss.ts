import type { Example } from "../tasks/task";
import { type Tensor, tf } from "./tensorflow";

// The kind is a side task: it must not crowd out the verdict.
const KIND_WEIGHT = 0.3;

/** Binary cross-entropy on the first logit, plus cross-entropy over the rest where an example's kind is known. */
export function summedLoss(logits: Tensor, examples: Example[]): Tensor {
  const weights = tf.tensor2d(examples.map(({ weight = 1 }) => [weight]));
  const signs = tf.tensor2d(examples.map(({ label }) => [label ? -1 : 1]));
  const doubts = tf.tensor2d(examples.map(({ label, target = label }) => [label - target]));
  const margins = tf.tensor2d(examples.map(({ margin = 0 }) => [margin]));
  const logit = logits.slice([0, 0], [-1, 1]).sub(margins);
  // The second term turns the loss against the label into the loss against the target.
  const threat = tf.softplus(logit.mul(signs)).add(logit.mul(doubts));
  const kinds = logits.shape[1]! - 1;
  if (kinds === 0) return threat.mul(weights).sum();

  const known = tf.tensor2d(examples.map(({ kind }) => Array.from({ length: kinds }, (_, at) => Number(at === kind))));
  const kind = tf
    .logSoftmax(logits.slice([0, 1]))
    .mul(known)
    .sum(1, true);
  return threat.sub(kind.mul(KIND_WEIGHT)).mul(weights).sum();
}
