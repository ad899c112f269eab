import { sigmoid } from "../../core/engine/card";
import { WORD_STEP } from "../../core/engine/message-bundle";
import { heaviestPassage, MAX_PASSAGE_TOKENS } from "../../core/engine/passage";
import { FEATURES_PER_TOKEN, NO_FEATURE } from "../../core/features/message/words";
import { shuffled } from "../random";

export interface WordCase {
  /** The features of its heading, and of its text. */
  heading: Uint32Array;
  text: Uint32Array;
  label: 0 | 1;
  /** 1 on average. */
  weight: number;
}

const EPOCHS = 16;
const RATE = 0.2;
/** Keeps a word that was seen once from taking a full step. */
const DAMPING = 3;
/** The share of tokens left out of each lesson, so that no one word, such as a reader's name, explains a mail away. */
const DROPOUT = 0.65;
/** The weight at which a passage is as likely fraud as not. */
const EVEN_ODDS = { heading: 1.5, text: 3 };

/**
 * A logistic regression on passages, by AdaGrad. Each text gives two lessons: a passage at random, which teaches all
 * its words, and its heaviest, which is what serving will find.
 */
export function learnWords(cases: WordCase[], start: Int8Array, random: () => number): Int8Array {
  const weights = Float32Array.from(start, (steps) => steps * WORD_STEP);
  const squares = new Float32Array(weights.length).fill(DAMPING);

  function learn(features: Uint32Array, from: number, to: number, { label, weight }: WordCase, evenOdds: number): void {
    const kept: number[] = [];
    for (let at = from; at < to; at++) {
      if (random() < DROPOUT) continue;
      for (let index = FEATURES_PER_TOKEN * at; index < FEATURES_PER_TOKEN * (at + 1); index++) {
        if (features[index] !== NO_FEATURE) kept.push(features[index]);
      }
    }
    const sum = kept.reduce((total, feature) => total + weights[feature], 0) / (1 - DROPOUT);
    const slope = weight * (sigmoid(sum - evenOdds) - label);
    for (const feature of kept) weights[feature] -= (RATE * slope) / Math.sqrt((squares[feature] += slope ** 2));
  }

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const held of shuffled(cases, random)) {
      for (const part of ["heading", "text"] as const) {
        const features = held[part];
        const count = features.length / FEATURES_PER_TOKEN;
        const length = Math.min(count, Math.ceil(((1 + 3 * random()) / 4) * MAX_PASSAGE_TOKENS));
        const from = Math.floor(random() * (count - length + 1));
        learn(features, from, from + length, held, EVEN_ODDS[part]);
        const { start, end } = heaviestPassage(features, weights);
        learn(features, start, end, held, EVEN_ODDS[part]);
      }
    }
  }
  return Int8Array.from(weights, (weight) => Math.max(-127, Math.min(127, Math.round(weight / WORD_STEP))));
}
