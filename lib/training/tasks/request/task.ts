import { ANOMALY } from "../../data/csic";
import { seededRandom, shuffled } from "../../random";
import { type Case, type Side, sideOf, type Task, type TaskOptions } from "../task";
import { clean, type Cleaned } from "./clean";
import { drawExamples } from "./examples";
import { KINDS, LINKS, LINKS_WITH_QUERY, type Sample, samplesOf } from "./samples";
import { Synthesizer } from "./synthetic";

/** Held-out rows of one source and label. Without a cap, the largest and easiest source would set the calibration. */
const MAX_CASES = 600;
const MAX_LINK_CASES = 4000;
/** A text that so many harmless rows share, as a browser's headers are, says nothing of which row it is. */
const COMMONPLACE_ROWS = 20;
const FIELD_NAME = /^[\w§.[\]-]*=/;

/** Labelled requests, and harmless links, become parts for the network to score one by one. */
export const requestTask: Task = {
  kinds: KINDS,
  prepare(rows, random, { seed, onUnreadable, onLeftOut }) {
    const sides: Record<Side, Sample[]> = { train: [], validation: [], test: [] };
    const samples = samplesOf(rows, onUnreadable);
    const ownText = ownTextFinder(samples);
    // Rows with the same value, most often the payload, stay on one side, whatever their path and field's name.
    for (const sample of samples) sides[sideOf(ownText(sample).replace(FIELD_NAME, ""), seed)].push(sample);
    const [validation, test] = [casesOf(sides.validation, random), casesOf(sides.test, random)];
    const heldOut = new Set([...validation, ...test].map(ownText));

    const synthesizer = new Synthesizer(sides.train.filter(({ label }) => !label));
    const cleaned = clean(sides.train, synthesizer, random);
    reportLeftOut(sides.train, cleaned, onLeftOut);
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

/** Finds the text that stands for a row: its longest one that is not commonplace. */
function ownTextFinder(samples: Sample[]): (row: Case) => string {
  const rowsWith = new Map<string, number>();
  for (const { texts, label } of samples) {
    if (!label) for (const text of texts) rowsWith.set(text, (rowsWith.get(text) ?? 0) + 1);
  }
  return ({ texts }) => {
    const own = texts.filter((text) => (rowsWith.get(text) ?? 0) < COMMONPLACE_ROWS);
    return (own.length ? own : texts).reduce((best, text) => (text.length > best.length ? text : best));
  };
}

/** CSIC's anomalies are left out: their label does not say that they are attacks. */
function casesOf(samples: Sample[], random: () => number): Case[] {
  const taken = new Map<string, number>();
  return shuffled(samples, random).filter(({ source, label, kind }) => {
    const group = `${label} ${source}`;
    const isLinks = source === LINKS || source === LINKS_WITH_QUERY;
    taken.set(group, (taken.get(group) ?? 0) + 1);
    return kind !== ANOMALY && taken.get(group)! <= (isLinks ? MAX_LINK_CASES : MAX_CASES);
  });
}

function reportLeftOut(samples: Sample[], { harmless, attacks }: Cleaned, onLeftOut: TaskOptions["onLeftOut"]): void {
  const [keptHarmless, keptAttacks] = [harmless, attacks].map((kept) => new Set(kept.map(({ text }) => text)));
  const doubted = samples.flatMap(({ label, texts }) =>
    label ? [] : (texts.find((text) => !keptHarmless.has(text)) ?? []),
  );
  const plain = samples.filter(({ label, texts }) => label && !texts.some((text) => keptAttacks.has(text)));
  onLeftOut?.("parts of benign rows that read as attacks. A policy can exempt them", doubted);
  onLeftOut?.(
    "malicious rows in which no part reads as an attack",
    plain.map(({ texts }) => texts.join(" ")),
  );
}
