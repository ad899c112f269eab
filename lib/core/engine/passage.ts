import { FEATURES_PER_TOKEN, NO_FEATURE } from "../features/message/words";

/** About two paragraphs. A longer one would let a long text gather weight from its length alone. */
export const MAX_PASSAGE_TOKENS = 120;

/** A run of tokens, as [start, end), and the sum of their weights. */
export interface Passage {
  start: number;
  end: number;
  weight: number;
  /** The weight of the tokens before each place. */
  sums: Float64Array;
}

export function weightOfToken(features: Uint32Array, at: number, weights: ArrayLike<number>): number {
  let sum = 0;
  for (let index = FEATURES_PER_TOKEN * at; index < FEATURES_PER_TOKEN * (at + 1); index++) {
    if (features[index] !== NO_FEATURE) sum += weights[features[index]];
  }
  return sum;
}

/** The run of tokens that weighs most. Whatever is written before or after it leaves that weight as it is. */
export function heaviestPassage(features: Uint32Array, weights: ArrayLike<number>): Passage {
  const count = features.length / FEATURES_PER_TOKEN;
  const sums = new Float64Array(count + 1);
  // The starts within reach whose sums ascend. The first is the best.
  const starts = new Uint32Array(count + 1);
  let [first, last] = [0, 0];
  let heaviest = { start: 0, end: 0, weight: 0 };
  for (let end = 1; end <= count; end++) {
    sums[end] = sums[end - 1] + weightOfToken(features, end - 1, weights);
    if (end - starts[first] > MAX_PASSAGE_TOKENS) first++;
    const weight = sums[end] - sums[starts[first]];
    if (weight > heaviest.weight) heaviest = { start: starts[first], end, weight };
    while (last >= first && sums[starts[last]] >= sums[end]) last--;
    starts[++last] = end;
  }
  return Object.assign(heaviest, { sums });
}

/** The weight of the heaviest run of exactly this many tokens, or of all where there are fewer, scaled for its length. */
export function heaviestWindow({ sums }: Passage, tokens: number): number {
  const length = Math.min(tokens, sums.length - 1);
  let heaviest = -Infinity;
  for (let end = length; end < sums.length; end++) heaviest = Math.max(heaviest, sums[end] - sums[end - length]);
  return heaviest / Math.sqrt(length + 20);
}
