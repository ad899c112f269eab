import { sigmoid } from "../../core/engine/card";

const WINDOW = 5;
const NEGATIVES = 5;
const RATE = 0.025;

export interface CbowOptions {
  vocabularySize: number;
  width: number;
  epochs: number;
  random: () => number;
}

/** word2vec's CBOW with negative sampling: a token's vector learns to predict the tokens that stand near it. */
export function trainCbow(texts: Int32Array[], { vocabularySize, width, epochs, random }: CbowOptions): Float32Array {
  const vectors = Float32Array.from({ length: vocabularySize * width }, () => (random() - 0.5) / width);
  const outputs = new Float32Array(vectors.length);
  const noise = noiseTable(texts, vocabularySize);
  const [context, change] = [new Float32Array(width), new Float32Array(width)];

  function predict(token: number, truth: 0 | 1, rate: number): void {
    let logit = 0;
    for (let at = 0; at < width; at++) logit += context[at] * outputs[token * width + at];
    const step = rate * (truth - sigmoid(logit));
    for (let at = 0; at < width; at++) {
      change[at] += step * outputs[token * width + at];
      outputs[token * width + at] += step * context[at];
    }
  }

  const steps = epochs * texts.length;
  for (let step = 0; step < steps; step++) {
    const text = texts[step % texts.length];
    const rate = RATE * (1 - step / steps);
    text.forEach((token, position) => {
      const reach = 1 + Math.floor(random() * WINDOW);
      const near: number[] = [];
      for (let at = Math.max(0, position - reach); at < Math.min(text.length, position + reach + 1); at++) {
        if (at !== position) near.push(text[at] * width);
      }
      context.fill(0);
      change.fill(0);
      for (const row of near) for (let at = 0; at < width; at++) context[at] += vectors[row + at] / near.length;
      predict(token, 1, rate);
      for (let draw = 0; draw < NEGATIVES; draw++) {
        const other = noise[Math.floor(random() * noise.length)];
        if (other !== token) predict(other, 0, rate);
      }
      for (const row of near) for (let at = 0; at < width; at++) vectors[row + at] += change[at];
    });
  }
  return vectors;
}

/** Holds each token as often as word2vec draws it for a wrong answer: its count to the power of 3/4. */
function noiseTable(texts: Int32Array[], vocabularySize: number): number[] {
  const counts = new Array<number>(vocabularySize).fill(0);
  for (const text of texts) for (const token of text) counts[token]++;
  return counts.flatMap((count, token) => new Array<number>(Math.ceil(count ** 0.75)).fill(token));
}
