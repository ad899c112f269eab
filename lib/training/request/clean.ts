import { hashText } from "../../features/hash";
import { shuffled } from "../random";
import { ANOMALY } from "./csic";
import { kindIndex } from "./kinds";
import { NgramScorer } from "./ngram-scorer";
import type { Sample } from "./samples";
import { type Synthesizer, windowsOf } from "./synthetic";

/** A text with a label of its own. */
export interface Labelled {
  text: string;
  source: string;
  kind?: number;
  /** Log-odds of an attack, from scorers that did not learn this text. */
  suspicion: number;
}

export interface Cleaned {
  harmless: Labelled[];
  attacks: Labelled[];
  scorer: NgramScorer;
}

type Bag = Pick<Sample, "texts" | "label">;

const MAX_SYNTHETIC = 80_000;
// The suspicion that a text needs to count as an attack: with its row's label, without it, and against it.
const PLAUSIBLE = 0;
const EVIDENT = 3;
const CERTAIN = 7;

/** Turns labels of rows into labels of texts, and drops those that look wrong. */
export function clean(samples: Sample[], synthesizer: Synthesizer, random: () => number): Cleaned {
  const harmlessSources = new Map<string, string>();
  for (const { texts, label, source } of samples) {
    if (!label) for (const text of texts) if (!harmlessSources.has(text)) harmlessSources.set(text, source);
  }
  const hostile = samples.filter((sample) => sample.label);
  const real: Bag[] = [
    ...[...harmlessSources.keys()].map((text): Bag => ({ texts: [text], label: 0 })),
    ...hostile.filter(({ kind }) => kind !== ANOMALY),
  ];
  const synthetic = Array.from({ length: Math.min(MAX_SYNTHETIC, 8 * samples.length) }, (_, index): Bag => {
    const label = index % 2 ? 1 : 0;
    return { texts: windowsOf(label ? synthesizer.attack(random) : synthesizer.harmless(random)), label };
  });
  const { suspicionOf, scorer } = learnSuspicion(real, synthetic, random);

  const attacks = new Map<string, Labelled>();
  for (const { texts, source, kind } of hostile) {
    const ranked = texts.map((text) => ({ text, source, kind: kindIndex(kind), suspicion: suspicionOf(text) }));
    ranked.sort((a, b) => b.suspicion - a.suspicion);
    ranked.forEach((candidate, rank) => {
      const isVouchedFor = rank === 0 && kind !== ANOMALY && !harmlessSources.has(candidate.text);
      if (candidate.suspicion >= (isVouchedFor ? PLAUSIBLE : EVIDENT)) attacks.set(candidate.text, candidate);
    });
  }
  // A source with both labels was sorted by some filter, which let attacks through. Recorded browsing was not.
  const sorted = new Set(hostile.map(({ source }) => source));
  const harmless = [...harmlessSources]
    .map(([text, source]) => ({ text, source, suspicion: suspicionOf(text) }))
    .filter(({ source, suspicion }) => suspicion < (sorted.has(source) ? PLAUSIBLE : CERTAIN));
  return { harmless, attacks: [...attacks.values()], scorer };
}

/**
 * Most texts of an attack are harmless, so scorers learn from its highest text alone. A text's suspicion is the mean
 * of two opinions that cannot have copied its label: one from synthetic data, one from the other half of the real data.
 */
function learnSuspicion(
  real: Bag[],
  synthetic: Bag[],
  random: () => number,
): { suspicionOf(text: string): number; scorer: NgramScorer } {
  const textbook = new NgramScorer();
  for (const { texts, label } of synthetic) textbook.learn(textbook.highest(texts), label);

  const halves = [new NgramScorer(), new NgramScorer()];
  const halfOf = (text: string): number => hashText(text) & 1;
  for (const { texts, label } of shuffled([...real, ...synthetic], random)) {
    const text = textbook.highest(texts);
    halves[halfOf(text)].learn(text, label);
  }
  return {
    suspicionOf: (text) => (textbook.score(text) + halves[1 - halfOf(text)].score(text)) / 2,
    scorer: halves[0],
  };
}
