import { alongside } from "../../core/alongside";
import { calibrate, type Card, sigmoid } from "../../core/engine/card";
import type { Model } from "../../core/engine/model";
import { wholeText } from "../../core/features/whole/text";
import { hasHost, type Link } from "../../core/input/target";
import type { Site } from "../../core/sites/site";
import { linkDetector } from "../../core/verdict/link/detector";
import { logOddsOf, requestDetector, type Sent } from "../../core/verdict/request/detector";
import { targetOf } from "../data/row-target";
import type { Row } from "../tasks/task";
import type { Scored } from "./metrics";

const CHUNK = 2000;

export interface ScoredRow extends Scored {
  source: string;
  /** The detector could not read the row. It then counts as wrong, so that refusing never flatters a model. */
  refused: boolean;
  /** Where the whole product judged the row. */
  site?: Site | null;
}

/** The log-odds of each row, or none for one that the model cannot read. */
type RowModel = (rows: Row[]) => Promise<number[][]>;

const ROW_MODELS: Record<Card["reads"], (model: Model) => Promise<RowModel> | RowModel> = {
  link(model) {
    const detect = linkDetector(model);
    const linksOf = (row: Row): Link[] => [targetOf(row)].filter((target) => target !== null).filter(hasHost);
    return (rows) => alongside(rows, linksOf, async (links) => (await detect(links)).map(({ logOdds }) => logOdds));
  },
  async parts(model) {
    const detect = await requestDetector(model);
    const sentBy = (row: Row): Sent[] => [targetOf(row)].flatMap((target) => (target ? [{ target }] : []));
    return (rows) =>
      alongside(rows, sentBy, async (sent) =>
        (await detect(sent)).map((score) => (score ? logOddsOf(score) : -Infinity)),
      );
  },
  // It can serve as either detector, so it gets each row as training would give it.
  whole:
    ({ card, tokenizer, score }) =>
    async (rows) =>
      (await score(rows.map((row) => wholeText(row, tokenizer.config)))).map(([logit]) => [
        calibrate(card.calibration, logit),
      ]),
};

/** Scores rows with one detector as the server runs it, but without the other detector, adjustments or carried links. */
export async function scoreRows(model: Model, rows: Row[]): Promise<ScoredRow[]> {
  const score = await ROW_MODELS[model.card.reads](model);
  const scored: ScoredRow[] = [];
  for (let start = 0; start < rows.length; start += CHUNK) {
    const chunk = rows.slice(start, start + CHUNK);
    for (const [index, [logOdds]] of (await score(chunk)).entries()) {
      const { label, source } = chunk[index];
      const refused = logOdds === undefined;
      scored.push({ label, source, refused, probability: refused ? 1 - label : sigmoid(logOdds) });
    }
  }
  return scored;
}
