import { type Failure, InputError, type TextResult } from "@/lib/core";
import { type Item, leavesOf } from "@/lib/core/document";
import type { Classify } from "@/lib/core/verdict/classify-urls";
import type { Detectors } from "@/lib/core/verdict/judge-document";
import { judgePaste } from "@/lib/core/verdict/paste/judge-paste";
import { PASTED, readPaste } from "@/lib/core/verdict/paste/read-paste";
import { worstFirst } from "@/lib/core/verdict/verdict";
import { classify } from "./classify";

const notJudged = (what: string): Failure["error"] => ({
  code: "links-only",
  message: `The extension checks links alone, not ${what}.`,
});

/** A bare path leads to no site, so the link detector has said nothing of it. */
const classifyLinks: Classify = async (submissions) =>
  (await classify(submissions)).map((outcome) =>
    "url" in outcome && !outcome.site && outcome.reasons.length === 0
      ? { error: notJudged("a path without its site") }
      : outcome,
  );

/** The links of a mail or a request, with the rest of it as unread, so that it is never called clean. */
function asLinks(item: Item): Item[] {
  const isMail = "items" in item;
  const isRequest = "submission" in item && item.submission.headers !== undefined;
  const links = leavesOf([item]).map((leaf) => ({ ...leaf, source: PASTED }));
  if (!isMail && !isRequest) return links;
  const error = notJudged(isMail ? "an e-mail’s sender, wording or attachments" : "a request’s headers or body");
  return [...links, { source: PASTED, error }];
}

/** With its links the worst first. */
export async function classifyPaste(text: string): Promise<TextResult | Failure> {
  try {
    const { items, whole } = await readPaste(text);
    // No message is left among the items, so no message model is asked.
    const answer = await judgePaste({ items: items.flatMap(asLinks), whole }, { classify: classifyLinks } as Detectors);
    return { ...answer, links: worstFirst(answer.links) };
  } catch (error) {
    if (error instanceof InputError) return { error: { code: error.code, message: error.message } };
    throw error;
  }
}
