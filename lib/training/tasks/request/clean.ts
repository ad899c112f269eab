import { hashText } from "../../../core/hash";
import { ANOMALY } from "../../data/csic";
import { shuffled } from "../../random";
import { kindIndex, type Sample } from "./samples";
import { AttackRegression } from "./attack-regression";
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
  /** The most suspicious harmless texts whose label can be trusted. They are few, and decide the false alarms. */
  hard: Labelled[];
  attacks: Labelled[];
  regression: AttackRegression;
}

type Bag = Pick<Sample, "texts" | "label">;

const MAX_SYNTHETIC = 80_000;
const HARD_SHARE = 0.04;
// The suspicion that a text needs to count as an attack: with its row's label, against a doubtful one, without a
// label of its own, and against a trusted one.
const CONCEIVABLE = -3;
const PLAUSIBLE = -1;
const EVIDENT = 3;
const CERTAIN = 7;
/** Reports count an open redirect, or a call to a known weak page, as an attack. Its text is that of an honest link. */
const PLAIN_ADDRESS = /^[\w§./:=?&-]*$/;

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
  // A source with both labels was sorted by some filter, which let attacks through. Recorded browsing was not.
  const sorted = new Set(hostile.map(({ source }) => source));
  const recorded = samples.filter(({ source }) => !sorted.has(source));
  const trusted = [...synthetic, ...shuffled(recorded, random).slice(0, synthetic.length)];
  const { suspicionOf, regression } = learnSuspicion(real, trusted, random);

  const attacks = new Map<string, Labelled>();
  for (const { texts, source, kind } of hostile) {
    const ranked = texts.map((text) => ({ text, source, kind: kindIndex(kind), suspicion: suspicionOf(text) }));
    ranked.sort((a, b) => b.suspicion - a.suspicion);
    ranked.forEach((candidate, rank) => {
      const looksOrdinary = harmlessSources.has(candidate.text) || PLAIN_ADDRESS.test(candidate.text);
      const isVouchedFor = rank === 0 && kind !== ANOMALY && !looksOrdinary;
      if (candidate.suspicion >= (isVouchedFor ? CONCEIVABLE : EVIDENT)) attacks.set(candidate.text, candidate);
    });
  }
  const harmless = [...harmlessSources]
    .map(([text, source]) => ({ text, source, suspicion: suspicionOf(text) }))
    .filter(({ source, suspicion }) => suspicion < (sorted.has(source) ? PLAUSIBLE : CERTAIN));
  const sure = harmless.filter(({ source }) => !sorted.has(source)).sort((a, b) => b.suspicion - a.suspicion);
  return { harmless, hard: sure.slice(0, HARD_SHARE * sure.length), attacks: [...attacks.values()], regression };
}

/**
 * Most texts of an attack are harmless, so scorers learn from its highest text alone. A text's suspicion is the mean
 * of two opinions that cannot have copied a doubtful label: one from trusted data, one from the other half of all data.
 */
function learnSuspicion(
  real: Bag[],
  trusted: Bag[],
  random: () => number,
): { suspicionOf(text: string): number; regression: AttackRegression } {
  const textbook = new AttackRegression();
  for (const { texts, label } of shuffled(trusted, random)) textbook.learn(textbook.highest(texts), label);

  const halves = [new AttackRegression(), new AttackRegression()];
  const halfOf = (text: string): number => hashText(text) & 1;
  for (const { texts, label } of shuffled([...real, ...trusted], random)) {
    const text = textbook.highest(texts);
    halves[halfOf(text)].learn(text, label);
  }
  return {
    suspicionOf: (text) => (textbook.score(text) + halves[1 - halfOf(text)].score(text)) / 2,
    regression: halves[0],
  };
}
