import { type Found, leavesOf } from "../../document";
import { InputError, type Submission } from "../../input/target";
import type { ClassifyOptions } from "../classify-urls";
import { hasReason } from "../finding";
import { type Detectors, judgeDocument } from "../judge-document";
import { type MessageResult, type OverallVerdict, overallVerdict, toUnreadPart, withPlace } from "../reply";
import type { Failure, Result } from "../result";
import { isLink, isNotRead, type LinkRow, type Row } from "../row";
import { compareVerdicts, worstFirst } from "../verdict";
import { type Paste, PASTED } from "./read-paste";

export interface TextResult extends OverallVerdict, Pick<MessageResult, "unread"> {
  /** A result for each link or request, in the order of the text. Those that are explained say what was `judged`. */
  links: (MessageResult["links"][number] & { judged?: Submission })[];
}

/** An explanation costs ten scores. */
export const MAX_EXPLAINED = 50;

const NO_LINK = {
  code: "no-url-found",
  message: "No link was found in this. Paste one such as https://example.com/page, or a message that holds one.",
};

/** Rejects with an InputError where the paste holds nothing to judge. */
export async function judgePaste(
  paste: Paste,
  detectors: Detectors,
  options: ClassifyOptions = {},
): Promise<TextResult> {
  const items = paste.whole ? [...paste.items, { source: PASTED, submission: paste.whole }] : paste.items;
  const { rows: all, messages } = await judgeDocument(items, detectors);
  const submissionOf = new Map(leavesOf(items).map((leaf, index) => [all[index], (leaf as Found).submission]));

  const whole = paste.whole && all.pop();
  const urls = new Set(all.filter(isLink).map(({ url }) => url));
  const found = all.filter((row) => !isOnlyWords(row) && !isLinkWithWords(row, urls));
  const rows = whole ? withWholeReading(found, whole, paste.whole!.url) : found;
  const refusal = refusalOf(rows, messages);
  if (refusal) throw new InputError(refusal.code, refusal.message);

  const isRequest = (row: LinkRow): boolean => submissionOf.get(row)!.headers !== undefined;
  const distinct = distinctLinks(rows.filter(isLink), isRequest);
  const links = new Map(distinct.map((row): [LinkRow, TextResult["links"][number]] => [row, withPlace(row)]));
  if (options.explain) {
    const worst = worstFirst(distinct).slice(0, MAX_EXPLAINED);
    const submissions = worst.map((row) => submissionOf.get(row)!);
    (await detectors.classify(submissions, options)).forEach((outcome, index) => {
      if ("error" in outcome) return;
      Object.assign(links.get(worst[index])!, { explanation: outcome.explanation, judged: submissions[index] });
    });
  }
  const unread = rows.filter(isNotRead).map(toUnreadPart);
  return { ...overallVerdict(rows, messages), links: [...links.values()], unread };
}

/** Why there is no verdict, where nothing was judged. */
export function refusalOf(rows: Row[], messages: unknown[]): Failure["error"] | undefined {
  if (messages.length > 0 || rows.some(({ verdict }) => verdict)) return undefined;
  return rows.find(isNotRead)?.error ?? NO_LINK;
}

/** Each URL once, by its worst row. Requests to one URL differ in what they send, and all stay. */
export function distinctLinks<Link extends Result>(
  links: Link[],
  isRequest: (row: Link) => boolean = () => false,
): Link[] {
  const worstByUrl = new Map(
    worstFirst(links)
      .reverse()
      .map((row) => [row.url, row]),
  );
  return links.filter((row) => isRequest(row) || worstByUrl.get(row.url) === row);
}

/** Adds the reading of all the text as one URL, where that tells something that its links do not. */
function withWholeReading(found: Row[], whole: Row, text: string): Row[] {
  const links = found.filter(isLink);
  if (links.length === 0) return [whole, ...found];
  if (!isLink(whole)) return found;
  const isWorst = links.every((link) => compareVerdicts(whole, link) >= 0);
  // As a mail program leaves a long link.
  const mayBeFolded = text.includes("\n") && !/\S[ \t]+\S/.test(text);
  if (mayBeFolded && isWorst && links.length === 1) return [whole, ...found.filter((row) => !isLink(row))];
  const counts =
    hasReason(whole, "request-model") ||
    links.some(({ url }) => url === whole.url) ||
    (mayBeFolded && (isWorst || links.every(({ host }) => host !== whole.host)));
  return counts ? [whole, ...found] : found;
}

/** In a list, a line without a URL is a fault. Here it is the "Reply" that was copied along. */
function isOnlyWords(row: Row): boolean {
  if (isLink(row) || row.source.message !== undefined) return false;
  return row.error.code === NO_LINK.code || (row.error.code === "not-a-url" && !row.input?.includes("//"));
}

/** Whether a row is one of the links again, with harmless words after it. */
function isLinkWithWords(row: Row, urls: Set<string>): boolean {
  if (!isLink(row) || row.method) return false;
  const [link, words] = row.url.split(/\s/);
  return words !== undefined && urls.has(link) && !hasReason(row, "request-model");
}
