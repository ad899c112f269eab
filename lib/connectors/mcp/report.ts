import * as z from "zod";
import type { Finding } from "../../core/verdict/finding";
import { distinctLinks } from "../../core/verdict/paste/judge-paste";
import type { MessageResult } from "../../core/verdict/reply";
import type { Result } from "../../core/verdict/result";
import { formatProbability, isFlagged, type Rated, type Verdict, worstFirst } from "../../core/verdict/verdict";
import { quote, quoteReason, quoteUrl } from "../quote";

/** Each is more of a stranger's text in the assistant's context. */
const LISTED = { reasons: 3, links: 5, unread: 3 };

const ADVICE: Record<Verdict, string> = {
  malicious: "Do not open it or act on it. Tell the user why.",
  suspicious: "Do not open it or act on it, unless the user agrees after seeing the reasons.",
  unknown: "This is no clearance: the text does not show enough to tell. Ask the user before you open it or act on it.",
  benign: "No threat was found in the text. That is no guarantee, since nothing was visited.",
};

const rated = {
  verdict: z.enum(Object.keys(ADVICE) as Verdict[]),
  probability: z.number().describe("Of a threat. Go by the verdict: a low one does not clear an unknown."),
  reasons: z.array(z.object({ code: z.string(), message: z.string() })),
};
const link = z.object({ ...rated, url: z.string().describe("What was judged: unwrapped, cut short and defanged.") });
const advice = z.string().describe("What to do.");

export const urlReportSchema = link.extend({ advice });
export const documentReportSchema = z.object({
  ...rated,
  advice,
  linkCount: z.number(),
  flaggedLinkCount: z.number(),
  worstLinks: z.array(link).describe(`Up to ${LISTED.links} of those that are not benign.`),
  unreadCount: z.number().describe("Parts that may hold a link, and were not judged."),
  unread: z.array(z.object({ part: z.string(), code: z.string() })),
});

function ratingOf({
  verdict,
  probability,
  reasons,
}: Rated & { reasons: Finding[] }): Omit<z.infer<typeof link>, "url"> {
  // Those that set the verdict must not be cut off by those that only explain it.
  const weightiest = reasons.toSorted((a, b) => Number(!a.severity) - Number(!b.severity)).slice(0, LISTED.reasons);
  return {
    verdict,
    probability: Number(formatProbability(probability)),
    reasons: weightiest.map((reason) => ({ code: reason.code, message: quoteReason(reason) })),
  };
}

const linkOf = (result: Result): z.infer<typeof link> => ({ ...ratingOf(result), url: quoteUrl(result.url) });

export function urlReport(result: Result): z.infer<typeof urlReportSchema> {
  return { ...linkOf(result), advice: ADVICE[result.verdict] };
}

/** The subject and the words are left out: the caller has them, and they are where a lure speaks to an assistant. */
export function documentReport(result: MessageResult): z.infer<typeof documentReportSchema> {
  const links = distinctLinks(result.links);
  return {
    ...ratingOf(result),
    advice: ADVICE[result.verdict],
    linkCount: links.length,
    flaggedLinkCount: links.filter(({ verdict }) => isFlagged(verdict)).length,
    worstLinks: worstFirst(links)
      .filter(({ verdict }) => verdict !== "benign")
      .slice(0, LISTED.links)
      .map(linkOf),
    unreadCount: result.unread.length,
    unread: result.unread.slice(0, LISTED.unread).map(({ part, code }) => ({ part: quote(part), code })),
  };
}
