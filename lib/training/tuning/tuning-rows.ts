import type { Card } from "../../core/engine/card";
import type { Model } from "../../core/engine/model";
import { requestParts, type Revision } from "../../core/features/request/parts";
import { wholeText } from "../../core/features/whole/text";
import { ANOMALY } from "../data/csic";
import { isLinkThreat, targetOf } from "../data/row-target";
import { type LabelledLink, labelledLinks } from "../tasks/link/labelled-links";
import { linkReader } from "../tasks/link/link-reader";
import { KINDS } from "../tasks/request/samples";
import type { Case, Row } from "../tasks/task";

/** A user's row, as the model would read it. */
export interface TuningRow extends Case {
  /** Rows of one group stay on one side of the split. */
  group: string;
  link?: LabelledLink;
}

// One file of corrections serves both detectors: each skips the threats that are the other's to find.
const ATTACKS = new Set(["attack", ANOMALY, ...KINDS.filter((kind) => kind !== "other")]);

function readLinks(rows: Row[], model: Model): TuningRow[] {
  const read = linkReader(model, model.tokenizer.config);
  const links = labelledLinks(rows.filter(({ label, kind = "" }) => !(label && ATTACKS.has(kind))));
  return links.map((link) => ({
    texts: read.texts(link),
    label: link.label,
    source: link.source,
    group: link.domain,
    link,
  }));
}

function readRequests(rows: Row[], textsOf: (row: Row) => string[]): TuningRow[] {
  const distinct = new Map<string, TuningRow>();
  for (const row of rows) {
    const texts = [...new Set(textsOf(row))].filter(Boolean);
    if (texts.length === 0) continue;
    // The longest text is most often the payload.
    const group = texts.reduce((longest, text) => (text.length > longest.length ? text : longest));
    distinct.set(row.label + texts.join("\t"), { texts, label: row.label, source: row.source, group });
  }
  return [...distinct.values()];
}

function partTexts(row: Row, revision: Revision): string[] {
  const target = isLinkThreat(row) ? null : targetOf(row);
  return target ? requestParts(target, revision).flatMap((part) => part.texts) : [];
}

const READERS: Record<Card["reads"], (rows: Row[], bundle: Model) => TuningRow[]> = {
  link: readLinks,
  parts: (rows, { tokenizer }) => readRequests(rows, (row) => partTexts(row, tokenizer.config)),
  whole: (rows, { tokenizer }) => readRequests(rows, (row) => [wholeText(row, tokenizer.config)]),
};

/** The distinct rows that a model can learn from. */
export function tuningRows(bundle: Model, rows: Row[]): TuningRow[] {
  return READERS[bundle.card.reads](rows, bundle);
}
