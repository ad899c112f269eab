import type { Submission } from "@/lib/core/input/target";
import type { Source, Unread } from "@/lib/readers/entry";
import type { MessageRow } from "@/lib/scan/groups/groups";
import { isFlagged, OUTCOMES } from "@/lib/scan/row";
import type { Result, Verdict } from "@/lib/core/verdict/result";
import { isUnproven } from "../result/verdict-style";

export interface JudgedLink {
  result: Result & { source?: Source; method?: string };
  /** What was sent for it. A link that the server found in a text or a file has none. */
  sent?: Submission;
}

export interface Answer {
  /** The worst first, and each once. */
  links: JudgedLink[];
  unread: Unread[];
  /** The verdict on an e-mail as a whole. Of several, the worst. */
  message?: MessageRow;
}

export function toAnswer(links: JudgedLink[], unread: Unread[] = [], message?: MessageRow): Answer {
  const worstFirst = links.toSorted(
    ({ result: a }, { result: b }) =>
      OUTCOMES.indexOf(a.verdict) - OUTCOMES.indexOf(b.verdict) ||
      Number(isUnproven(b)) - Number(isUnproven(a)) ||
      b.probability - a.probability,
  );
  const byUrl = new Map<string, JudgedLink>();
  for (const link of worstFirst) if (!byUrl.has(link.result.url)) byUrl.set(link.result.url, link);
  return { links: [...byUrl.values()], unread, message };
}

/** The result that says all there is to say, where one does. */
export function soleResult({ links, unread, message }: Answer): Result | undefined {
  return links.length === 1 && unread.length === 0 && !message ? links[0].result : undefined;
}

/** Nothing with an unread part is benign. */
export function verdictOf({ links, unread, message }: Answer): Verdict {
  const verdict = message?.verdict ?? links[0]?.result.verdict ?? "unknown";
  if (isFlagged(verdict) || unread.length === 0) return verdict;
  return unread.find((part) => part.verdict)?.verdict ?? "unknown";
}
