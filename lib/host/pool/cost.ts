import type { Submission } from "../../core/input/target";

const ORDINARY_BYTES = 128;
/** An explanation scores a link again without each of its words. */
const EXPLANATION_FACTOR = 10;
/** Compatibility characters, which normalising spells out: `⒜` as `(a)`, and U+FDFA as eighteen characters. */
const EXPANDING = /\p{Changes_When_NFKC_Casefolded}(?<![A-Z])/gu;

/**
 * The most work that a submission can be, counted in ordinary URLs. Nothing is taken off for text that looks plain,
 * since base64 may hold anything. An escape needs no decoding here: it is longer than what the networks read of it.
 */
export function costOf({ url, method, body = "", headers = {} }: Submission, explain: boolean): number {
  const bytes = [url, body, ...Object.values(headers)].reduce((sum, text) => sum + weightOf(text), 0);
  const isLink = !(method && url.startsWith("/"));
  return (1 + Math.floor(bytes / ORDINARY_BYTES)) * (explain && isLink ? EXPLANATION_FACTOR : 1);
}

function weightOf(text: string): number {
  const bytes = Buffer.byteLength(text);
  if (bytes === text.length) return bytes;
  // The networks read up to seven characters for each, and it has been counted as three bytes.
  return bytes + 4 * (text.length - text.replace(EXPANDING, "").length);
}
