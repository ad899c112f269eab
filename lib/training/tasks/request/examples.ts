import { sigmoid } from "../../../core/engine/card";
import { normalize } from "../../../core/features/request/texts";
import { groupBy } from "../../group-by";
import { lotsByRoot, pick } from "../../random";
import type { Example } from "../task";
import type { Cleaned, Labelled } from "./clean";
import { kindIndex } from "./samples";
import { type Part, type Synthesizer, windowsOf } from "./synthetic";

const MAX_EPOCH_SIZE = 200_000;
const EXAMPLES_PER_TEXT = 8;
const RENAMED_SHARE = 0.5;
const PADDED_SHARE = 0.33;
/** Most of what is drawn is plain to a regression. Keeping few of those leaves the network's time to the rare forms. */
const PLAIN_KEPT_SHARE = 0.2;
const FIELD_NAME = /^[\w§.[\]-]{1,30}=/;
const ABSOLUTE_FILE = /^(?!.*\.\.)[`"]?(?:[a-z]:)?[/\\][\w§./\\-]+[`"]?$/i;

/** Draws one epoch's examples, real and synthetic. Both labels are renamed and padded alike, so neither is a sign. */
export function drawExamples(data: Cleaned, synthesizer: Synthesizer, random: () => number): Example[] {
  const { harmless, hard, attacks, regression } = data;
  const size = Math.min(MAX_EPOCH_SIZE, EXAMPLES_PER_TEXT * (harmless.length + attacks.length));
  const write = (template: string): string => synthesizer.write(template, random);

  const movable = (text: string, label: 0 | 1): string => {
    const value = text.replace(FIELD_NAME, "");
    // Some attacks are in the name.
    return label && value !== text && regression.score(value) < 0 ? text : value;
  };
  const renamed = ({ text, kind }: Labelled, label: 0 | 1): Part => {
    if (text.startsWith("/") || random() > RENAMED_SHARE) return { text, kind };
    return { text: write("«place»") + movable(text, label), kind };
  };
  const padded = ({ text, kind }: Part, label: 0 | 1): Part => {
    // An attack as faint as `../logs` is none in the middle of a sentence.
    if (random() > PADDED_SHARE || (label && regression.score(normalize(text)) < 0)) return { text, kind };
    // A file's absolute name opens that file only as a whole value. In a sentence it is a mention.
    if (label && kind !== kindIndex("probe") && ABSOLUTE_FILE.test(text.replace(FIELD_NAME, ""))) return { text, kind };
    // A probe is the end of a path, and no probe anywhere else.
    if (kind === kindIndex("probe")) return { text: write("«folder»«folder»«¦«folder»«folder»«folder»»") + text, kind };
    const before = write("«¦«place»»«¦«padding»¦«padding»¦«padding» ¦«padding» »");
    // Run into a last word, as in `;id`, padding would leave something else.
    const after = write(/\w$/.test(text) ? "«¦ «padding»»" : "«¦¦«padding»¦ «padding»»");
    return { text: before + movable(text, label) + after, kind };
  };
  /** Where a label is sure, the texts that the regression gets wrong are drawn more often. */
  const drawOne = (label: 0 | 1, next: () => Part, isSure: boolean): Example => {
    for (;;) {
      const plain = next();
      const part = padded(plain, label);
      const windows = windowsOf(part);
      const whole = label ? holding(plain, windows) : windows;
      const text = label || random() < 0.5 ? regression.highest(whole.length ? whole : windows) : pick(windows, random);
      // A piece of a long attack may show nothing of it.
      const error = whole.length ? Math.abs(label - sigmoid(regression.score(text))) : 0;
      if (!isSure || random() < PLAIN_KEPT_SHARE + Math.sqrt(error)) return { text, label, kind: part.kind };
    }
  };
  const draw = (share: number, label: 0 | 1, next: () => Part, isSure = true): Example[] =>
    Array.from({ length: Math.round(share * size) }, () => drawOne(label, next, isSure));
  const drawReal = (share: number, label: 0 | 1, texts: Labelled[]): Example[] => {
    const sources = sourceLots(texts);
    const next = (): Part => renamed(pick(pick(sources, random), random), label);
    // A real attack that looks harmless most often is.
    return texts.length ? draw(share, label, next, !label) : [];
  };

  return [
    ...drawReal(0.2, 0, harmless),
    ...drawReal(0.07, 0, hard),
    ...draw(0.34, 0, () => synthesizer.harmless(random)),
    ...drawReal(0.13, 1, attacks),
    ...draw(0.26, 1, () => synthesizer.attack(random)),
  ];
}

/** The windows that hold an attack whole. The regression alone may prefer one of padding. */
function holding({ text }: Part, windows: string[]): string[] {
  if (windows.length === 1) return windows;
  const payload = normalize(text).replace(FIELD_NAME, "");
  return windows.filter((window) => window.includes(payload));
}

/** Each source's texts, with lots by the square root of their number: one tool's vast output must not drown the rest. */
function sourceLots(texts: Labelled[]): Labelled[][] {
  return lotsByRoot(groupBy(texts, ({ source }) => source).values());
}
