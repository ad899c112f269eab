import { sigmoid } from "../../core/engine/card";
import type { Model } from "../../core/engine/model";
import { groupBy } from "../group-by";
import { shuffled } from "../random";
import type { Case, Example } from "../tasks/task";
import type { Rehearsal } from "./rehearsal";
import type { TuningRow } from "./tuning-rows";

/** A feed may hold thousands of links on one domain, which teach no more than a few. */
const MAX_ROWS_A_GROUP = 10;
const MAX_BENIGN_TEXTS = 3;

/** How far past the threshold a threat is taught to score, in log-odds. */
const CLEARANCE = 2;
/** Past this many rows the margin fades: a large feed gets there by numbers, and would lift every other link with it. */
const SMALL_SET = 1000;

/**
 * A request scores as its highest part, so that is the one to teach: its others may well be harmless. A link is taught
 * whole, since a campaign that its host does not give away shows in its path.
 */
export async function lessonsFrom(rows: TuningRow[], model: Model, random: () => number): Promise<Example[]> {
  const groups = groupBy(shuffled(rows, random), (row) => row.label + row.group);
  const kept = [...groups.values()].flatMap((group) => group.slice(0, MAX_ROWS_A_GROUP));
  const texts = kept.flatMap((row) => row.texts);
  const logits = new Map((await model.score(texts)).map(([logit], index) => [texts[index], logit]));
  const harmless = new Set(rows.flatMap((row) => (row.label ? [] : row.texts)));
  const { scale, bias } = model.card.calibration;
  const margin = ((CLEARANCE - bias) / scale) * Math.min(1, SMALL_SET / kept.length);
  return kept.flatMap(({ texts, label, link }): Example[] => {
    const candidates = texts.filter((text) => !label || !harmless.has(text));
    const ranked = link && label ? candidates.reverse() : candidates.sort((a, b) => logits.get(b)! - logits.get(a)!);
    if (!label) return ranked.slice(0, MAX_BENIGN_TEXTS).map((text) => ({ text, label }));
    // The network's own even odds lie well below the calibrated threshold, and a lesson that stopped there would be missed.
    return ranked.slice(0, 1).map((text) => ({ text, label, margin }));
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
