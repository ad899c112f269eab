import { WORD_STEP } from "../../engine/message-bundle";
import { heaviestPassage, heaviestWindow, weightOfToken } from "../../engine/passage";
import { featuresOf, wordsOf } from "../../features/message/words";
import { nameOfAuthor } from "../../input/mail/senders";
import type { MessageEvidence } from "./evidence";

/** A book's chapter. The words of a longer text are reported as not read. */
export const MAX_TEXT_LENGTH = 500_000;
const MAX_LISTED = 8;
const MIN_WORD_WEIGHT = 0.15;

/** In tokens. Unlike a passage, a window must take in the honest words that stand among the others. */
const WINDOWS = { short: 40, long: 300 };
const MEASURES = ["heading", "passage", ...Object.keys(WINDOWS)];
/** A lure asks for a click, and a scam for an answer. They share few words, so each has a table. */
export const FRAUDS = ["lure", "scam"] as const;
export const WORDING_SCORES = FRAUDS.flatMap((fraud) => MEASURES.map((measure) => `${fraud}-${measure}`));

/** How much a message's words are like those of fraud. */
export interface Wording {
  /** By WORDING_SCORES: for its sender's name with its subject, and for its heaviest passage and windows. */
  strengths: number[];
  disguised: string[];
}

export function tablesOf(words: Int8Array): Int8Array[] {
  const size = words.length / FRAUDS.length;
  return FRAUDS.map((_, index) => words.subarray(index * size, (index + 1) * size));
}

/** Nearly every text has some passage that weighs a little, and past a point more says no more. */
function strengthOf(weight: number, least: number): number {
  return Math.log2(Math.min(Math.max((weight * WORD_STEP) / least, 1), 20));
}

/** A long newsletter has a heavy passage by chance. The allowance for that ends, or padding could clear any text. */
function allowanceFor(tokens: number): number {
  return 0.6 * Math.log2(Math.min(Math.max(tokens, 300), 1700) / 300);
}

export function textsOf({ headers, senders, subject, text }: MessageEvidence): Record<"heading" | "text", string> {
  return {
    heading: `${nameOfAuthor(headers, senders)}\n${subject}`.slice(0, 1000),
    text: text.slice(0, MAX_TEXT_LENGTH),
  };
}

export function weighWording(evidence: MessageEvidence, words: Int8Array): Wording & { heaviest(): string[] } {
  const tables = tablesOf(words);
  const parts = Object.values(textsOf(evidence)).map((each) => {
    const { tokens, disguised } = wordsOf(each);
    return { tokens, disguised, features: featuresOf(tokens, tables[0].length) };
  });
  const byFraud = tables.map((weights) =>
    parts.map(({ tokens, features }) =>
      Object.assign(heaviestPassage(features, weights), { tokens, features, weights }),
    ),
  );

  /** In the order of the text, with neighbours joined. */
  function heaviest(): string[] {
    const [likeliest] = byFraud.toSorted(([, a], [, b]) => b.weight - a.weight);
    const phrases = likeliest.flatMap(({ tokens, features, weights, start, end }) => {
      const found: { words: string[]; weight: number; end: number }[] = [];
      for (let at = start; at < end; at++) {
        const weight = weightOfToken(features, at, weights) * WORD_STEP;
        if (weight < MIN_WORD_WEIGHT || !/\p{L}/u.test(tokens[at])) continue;
        if (found.at(-1)?.end !== at) found.push({ words: [], weight: 0, end: at });
        const phrase = found.at(-1)!;
        phrase.words.push(tokens[at]);
        [phrase.weight, phrase.end] = [phrase.weight + weight, at + 1];
      }
      return found;
    });
    const strongest = phrases.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_LISTED);
    const joined = (words: string[]): string => words.join(words.every(({ length }) => length === 1) ? "" : " ");
    return [...new Set(phrases.filter((phrase) => strongest.includes(phrase)).map(({ words }) => joined(words)))];
  }
  const strengths = byFraud.flatMap(([heading, text]) => {
    const byChance = allowanceFor(text.tokens.length);
    const windows = Object.values(WINDOWS).map((tokens) =>
      Math.min(5, 1 + 3 * heaviestWindow(text, tokens) * WORD_STEP),
    );
    const ofText = [strengthOf(text.weight, 1.5), ...windows].map((strength) => Math.max(0, strength - byChance));
    return [strengthOf(heading.weight, 1), ...ofText];
  });
  return { strengths, disguised: parts.flatMap(({ disguised }) => disguised), heaviest };
}
