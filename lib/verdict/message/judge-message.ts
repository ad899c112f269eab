import { type Reason, type Result, type Verdict, verdictOf } from "../result";

/** What a message shows, for its verdict. */
export interface MessageFacts {
  /** The result for the domain of its `From` address. Null where it has none. */
  sender: Result | null;
  /** The values of its `Authentication-Results` headers, from the top down. */
  authentication: string[];
  /** `text` is what a reader sees in the link's place. */
  links: { result: Result; text?: string }[];
  /** Some part, or some link, could not be read. */
  hasUnread: boolean;
}

export interface MessageVerdict {
  verdict: Verdict;
  probability: number;
  reasons: Reason[];
}

/** A message is as bad as its worst link. */
export function judgeMessage({ links, hasUnread }: MessageFacts): MessageVerdict {
  const probability = links.reduce((highest, { result }) => Math.max(highest, result.probability), 0);
  const isHidden = links.some(({ result }) => result.verdict === "unknown");
  const reasons = links.find(({ result }) => result.probability === probability)?.result.reasons ?? [];
  return { verdict: verdictOf(probability, hasUnread || isHidden), probability, reasons };
}
