import type { TextResult } from "@/lib/core";
import type { Result } from "@/lib/core/verdict/result";
import { counted } from "@/lib/scan/wording";
import { isUnproven, UNPROVEN_STYLE, VERDICT_STYLES, type VerdictStyle } from "../result/verdict-style";

/** A file's is shaped as a paste's. */
export interface Answer extends TextResult {
  /** The file or the paste, where it is one message and nothing else. */
  original?: File | string;
  /** The links of the message that is told of, where the input holds more than that message. */
  messageUrls?: string[];
}

/** The result that says all there is to say, where one does. */
export function soleResult({ links, unread, isMessage }: Answer): Result | undefined {
  return links.length === 1 && unread.length === 0 && !isMessage ? links[0] : undefined;
}

export function overallStyle(answer: Answer): VerdictStyle {
  const { verdict } = answer;
  // A message may do its harm without any link.
  const isSure =
    answer.links.length > 0 && answer.links.every((result) => result.verdict === "benign" && !isUnproven(result));
  return verdict === "benign" && !isSure ? UNPROVEN_STYLE : VERDICT_STYLES[verdict];
}

export function titleOf(answer: Answer): string {
  const { label } = overallStyle(answer);
  const { verdict, links, unread, isMessage } = answer;
  if (verdict === "unknown" && unread.length > 0) return `${label}: not all of it could be read`;
  if (isMessage) return verdict === "benign" ? `${label} in this e-mail` : `${label} e-mail`;
  if (verdict === "benign") return `${label} in ${counted(links.length, "link")}`;
  const alike = links.filter((result) => result.verdict === verdict);
  if (alike.length === 0) return `${label}: it hides what it does`;
  return `${label}: ${alike.length.toLocaleString("en")} of ${counted(links.length, "link")}`;
}
