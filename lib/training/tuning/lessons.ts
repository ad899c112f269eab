import { sigmoid } from "../../engine/card";
import type { Model } from "../../engine/model";
import { groupBy } from "../group-by";
import { shuffled } from "../random";
import type { Case, Example } from "../tasks/task";
import type { Rehearsal } from "./rehearsal";
import type { TuningRow } from "./tuning-rows";

/** A feed may hold thousands of links on one domain, which teach no more than a few. */
const MAX_ROWS_A_GROUP = 10;
const MAX_BENIGN_TEXTS = 3;

/** A row scores as its highest text, so that is the one to teach. Its other parts may well be harmless. */
export async function lessonsFrom(rows: TuningRow[], model: Model, random: () => number): Promise<Example[]> {
  const groups = groupBy(shuffled(rows, random), (row) => row.label + row.group);
  const kept = [...groups.values()].flatMap((group) => group.slice(0, MAX_ROWS_A_GROUP));
  const texts = kept.flatMap((row) => row.texts);
  const logits = new Map((await model.score(texts)).map(([logit], index) => [texts[index], logit]));
  const harmless = new Set(rows.flatMap((row) => (row.label ? [] : row.texts)));
  return kept.flatMap(({ texts, label }) => {
    const candidates = texts.filter((text) => !label || !harmless.has(text));
    const ranked = candidates.sort((a, b) => logits.get(b)! - logits.get(a)!);
    return ranked.slice(0, label ? 1 : MAX_BENIGN_TEXTS).map((text) => ({ text, label }));
  });
}

/** Synthetic texts in the style of the model's own training data, `counts` of each label. */
export function syntheticCases(rehearsal: Rehearsal, model: Model, counts: number[], random: () => number): Case[] {
  const { maxLength } = model.tokenizer.config;
  return ([0, 1] as const).flatMap((label) =>
    Array.from({ length: counts[label] }, () => ({
      texts: [rehearsal.write(label, maxLength, random)],
      label,
      source: "synthetic",
    })),
  );
}

/** Examples that teach the new model to answer as the old one does. */
export async function remindersFrom(cases: Case[], model: Model): Promise<Example[]> {
  const texts = cases.map((held) => held.texts[0]);
  return (await model.score(texts)).map(([logit, ...kinds], index) => ({
    text: texts[index],
    label: logit > 0 ? 1 : 0,
    target: sigmoid(logit),
    kind: logit > 0 && kinds.length ? kinds.indexOf(Math.max(...kinds)) : undefined,
  }));
}
