import type { TextResult } from "@/lib/core";
import type { Result } from "@/lib/core/verdict/result";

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
