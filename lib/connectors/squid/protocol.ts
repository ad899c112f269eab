import type { Finding } from "../../core/verdict/finding";
import type { Failure, Result } from "../../core/verdict/result";
import { formatProbability } from "../../core/verdict/verdict";
import { quoteReason } from "../quote";

export interface Question {
  /** Absent where Squid is configured without `concurrency`. */
  channel?: string;
  url: string;
}

const MAX_REASONS = 3;
const NOT_JUDGED = "This address could not be judged.";
/** Squid escapes these, which browsers send bare. It leaves `%` alone, so decoding more would change the URL. */
const ESCAPED_BY_SQUID = /%(?:5B|5D|5E|7C|7E)/g;
const AUTHORITY = /^[^/?#]+:\d+$/;

/** Reads `[channel] URI`. Squid adds the ACL's arguments, or a dash, after that. */
export function readQuestion(line: string): Question {
  const [, channel, field] = /^\s*(?:(\d+)(?:\s+|$))?(\S*)/.exec(line)!;
  const uri = field.replace(ESCAPED_BY_SQUID, decodeURIComponent);
  // A path alone is no link, and would pass with nothing judged.
  if (uri.startsWith("/")) return { channel, url: "" };
  // Of HTTPS, a proxy sees only the host and port of CONNECT.
  return { channel, url: AUTHORITY.test(uri) ? `https://${uri.replace(/:443$/, "")}/` : uri };
}

/** `OK` is a match, and so a block. What could not be judged is blocked too. */
export function answerTo({ channel }: Question, outcome: Result | Failure, blockFrom: number): string {
  const start = channel === undefined ? "" : `${channel} `;
  if ("error" in outcome) return `${start}OK log=error ${messageOf([{ message: NOT_JUDGED }, outcome.error])}\n`;
  const log = `log=${outcome.verdict}:${formatProbability(outcome.probability)}`;
  return outcome.probability < blockFrom ? `${start}ERR ${log}\n` : `${start}OK ${log} ${messageOf(outcome.reasons)}\n`;
}

/** Squid decodes it, and escapes it for the page. */
function messageOf(reasons: Pick<Finding, "message" | "about">[]): string {
  return `message=${encodeURIComponent(reasons.slice(0, MAX_REASONS).map(quoteReason).join(" "))}`;
}
