import { ANOMALY } from "../../data/csic";
import { seededRandom, shuffled } from "../../random";
import { type Case, type Side, sideOf, type Task } from "../task";
import { clean } from "./clean";
import { drawExamples } from "./examples";
import { KINDS, LINKS, type Sample, samplesOf } from "./samples";
import { Synthesizer } from "./synthetic";

/** Held-out rows of one source and label. Without a cap, the largest and easiest source would set the calibration. */
const MAX_CASES = 600;
const MAX_LINK_CASES = 8000;

/** Labelled requests, and harmless links, become parts for the network to score one by one. */
export const requestTask: Task = {
  kinds: KINDS,
  prepare(rows, random, { seed, onUnreadable }) {
    const sides: Record<Side, Sample[]> = { train: [], validation: [], test: [] };
    for (const sample of samplesOf(rows, onUnreadable)) sides[sideOf(splitKey(sample), seed)].push(sample);
    const [validation, test] = [casesOf(sides.validation, random), casesOf(sides.test, random)];
    const heldOut = new Set([...validation, ...test].map(({ texts }) => longest(texts)));

    const synthesizer = new Synthesizer(sides.train.filter(({ label }) => !label));
    const cleaned = clean(sides.train, synthesizer, random);
    return {
      train: (epoch) =>
        drawExamples(cleaned, synthesizer, seededRandom(seed, `examples ${epoch}`)).filter(
          ({ text }) => !heldOut.has(text),
        ),
      validation,
      test,
    };
  },
};

function longest(texts: string[]): string {
  return texts.reduce((best, text) => (text.length > best.length ? text : best));
}

/** Rows with the same longest value, most often the payload, stay on one side, whatever their path and field's name. */
function splitKey({ texts }: Sample): string {
  return longest(texts).replace(/^[\w§.[\]-]*=/, "");
}

/** CSIC's anomalies are left out: their label does not say that they are attacks. */
function casesOf(samples: Sample[], random: () => number): Case[] {
  const taken = new Map<string, number>();
  return shuffled(samples, random).filter(({ source, label, kind }) => {
    const group = `${label} ${source}`;
    taken.set(group, (taken.get(group) ?? 0) + 1);
    return kind !== ANOMALY && taken.get(group)! <= (source === LINKS ? MAX_LINK_CASES : MAX_CASES);
  });
}
