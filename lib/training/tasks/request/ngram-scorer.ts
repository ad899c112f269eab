import { sigmoid } from "../../../engine/card";

const BUCKET_BITS = 19;
const GOLDEN_RATIO = 0x9e3779b1;
const LONGEST_NGRAM = 4;
const RATE = 0.4;

/** Logistic regression on hashed 1- to 4-grams: weaker than the network, but it learns in seconds. */
export class NgramScorer {
  private readonly weights = new Float32Array(2 ** BUCKET_BITS);
  private readonly squaredSlopes = new Float32Array(2 ** BUCKET_BITS).fill(0.5);
  private bias = 0;

  /** The log-odds that the text is an attack. */
  score(text: string): number {
    return this.sum(bucketsOf(text));
  }

  highest(texts: string[]): string {
    if (texts.length === 1) return texts[0];
    const scores = texts.map((text) => this.score(text));
    return texts[scores.reduce((best, score, index) => (score > scores[best] ? index : best), 0)];
  }

  /** One step of Adagrad. */
  learn(text: string, label: 0 | 1): void {
    const buckets = bucketsOf(text);
    const slope = sigmoid(this.sum(buckets)) - label;
    if (Math.abs(slope) < 1e-3) return;
    this.bias -= 0.01 * slope;
    for (const bucket of buckets) {
      this.squaredSlopes[bucket] += slope * slope;
      this.weights[bucket] -= (RATE * slope) / Math.sqrt(this.squaredSlopes[bucket]);
    }
  }

  private sum(buckets: number[]): number {
    let sum = 0;
    for (let index = 0; index < buckets.length; index++) sum += this.weights[buckets[index]];
    // Or a long harmless text would pile up small weights.
    return this.bias + (4 * sum) / Math.sqrt(buckets.length + 16);
  }
}

function bucketsOf(text: string): number[] {
  const buckets: number[] = [];
  for (let start = 0; start < text.length; start++) {
    let hash = 1;
    for (let at = start; at < text.length && at < start + LONGEST_NGRAM; at++) {
      hash = Math.imul(hash + text.charCodeAt(at), GOLDEN_RATIO);
      buckets.push(hash >>> (32 - BUCKET_BITS));
    }
  }
  return buckets;
}
