import type { TextResult } from "@/lib/core";
import type { Result } from "@/lib/core/verdict/result";

/** A file's is shaped as a paste's. */
export type Answer = TextResult;

/** The result that says all there is to say, where one does. */
export function soleResult({ links, unread, isMessage }: Answer): Result | undefined {
  return links.length === 1 && unread.length === 0 && !isMessage ? links[0] : undefined;
}
