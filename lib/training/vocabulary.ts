import type { Example } from "./task";

const MAX_CHARACTERS = 200;
// Rarer characters stay unknown, which also gives the unknown token something to learn from.
const MIN_COUNT = 3;

/** The commonest characters of the training examples. */
export function learnVocabulary(examples: Example[]): string {
  const counts = new Uint32Array(0x10000);
  for (const { text } of examples) {
    for (let index = 0; index < text.length; index++) counts[text.charCodeAt(index)]++;
  }
  const codes = [...counts.keys()].filter((code) => counts[code] >= MIN_COUNT);
  const commonest = codes.sort((a, b) => counts[b] - counts[a]).slice(0, MAX_CHARACTERS);
  return String.fromCharCode(...commonest.sort((a, b) => a - b));
}
