import { calibrate, sigmoid } from "../../engine/card";
import type { Model } from "../../engine/model";
import { wholeText } from "../../features/whole/text";
import type { Target } from "../../input/target";
import { hasHost, scoreLinks } from "../../verdict/detectors/link";
import { scoreRequests } from "../../verdict/detectors/request";
import { targetOf } from "../data/row-target";
import type { Row } from "../tasks/task";
import type { Scored } from "./metrics";

const CHUNK = 2000;

export interface ScoredRow extends Scored {
  source: string;
  /** The detector could not read the row. It then counts as wrong, so that refusing never flatters a model. */
  refused: boolean;
}

async function logOddsOf(model: Model, targets: Target[]): Promise<Map<Target, number>> {
  const read = model.card.reads === "link" ? targets.filter(hasHost) : targets;
  const scores = await (model.card.reads === "link"
    ? scoreLinks(model, targets.filter(hasHost))
    : scoreRequests(model, targets));
  return new Map(read.map((target, index) => [target, scores[index]?.logOdds ?? -Infinity]));
}

/** A whole-string model can serve as either detector, so it gets each row as training would give it. */
async function scoreWhole(model: Model, rows: Row[]): Promise<ScoredRow[]> {
  const outputs = await model.score(rows.map((row) => wholeText(row, model.tokenizer.config)));
  return rows.map(({ label, source }, index) => {
    const probability = sigmoid(calibrate(model.card.calibration, outputs[index][0]));
    return { label, source, refused: false, probability };
  });
}

/** Scores rows with one detector as the server runs it, but without the other detector, rules or policy. */
export async function scoreRows(model: Model, rows: Row[]): Promise<ScoredRow[]> {
  if (model.card.reads === "whole") return scoreWhole(model, rows);
  const scored: ScoredRow[] = [];
  for (let start = 0; start < rows.length; start += CHUNK) {
    const chunk = rows.slice(start, start + CHUNK);
    const targets = chunk.map(targetOf);
    const found = await logOddsOf(
      model,
      targets.filter((target) => target !== null),
    );
    chunk.forEach(({ label, source }, index) => {
      const logOdds = targets[index] ? found.get(targets[index]) : undefined;
      const refused = logOdds === undefined;
      scored.push({ label, source, refused, probability: refused ? 1 - label : sigmoid(logOdds) });
    });
  }
  return scored;
}
