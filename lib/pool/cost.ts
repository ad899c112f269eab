import type { Submission } from "../input/target";

const ORDINARY_LENGTH = 128;
/** An explanation scores a link again without each of its words. */
const EXPLANATION_FACTOR = 10;

/** Roughly how much work a submission is, counted in ordinary URLs. */
export function costOf({ url, body = "" }: Submission, explain: boolean): number {
  return (1 + Math.floor((url.length + body.length) / ORDINARY_LENGTH)) * (explain ? EXPLANATION_FACTOR : 1);
}
