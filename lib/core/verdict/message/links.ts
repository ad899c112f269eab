import { VENDORS_SHORT_LINKS } from "../../sites/mail-hosts";
import { type Finding, hasReason, type Severity, verdictOf } from "../finding";
import type { Result } from "../result";
import { isFlagged, type Rated, SUSPICIOUS } from "../verdict";

/** A link of a message, rated as a link: an attack on a site is no danger to whoever clicks it. */
export interface MailLink extends Rated, Pick<Result, "url" | "host" | "domain" | "site" | "reasons"> {
  /** The finding of a rule or of the policy that flags it. */
  rule?: Finding;
  /** A bare name in the text, and not a link that was put there to be followed. */
  isMention: boolean;
  /** The request detector flags it. */
  isAttack: boolean;
}

/** `asLink` is the result without the request detector, which is the same where that did not flag. */
export function mailLinkOf(result: Result, asLink: Result = result): MailLink {
  const { url, host, domain, site, detectors } = asLink;
  const isMention = /^(?!www\.)[^/?#:]*(?::\d+)*$/.test(url);
  const rule = asLink.reasons.find(({ severity }) => isFlagged(severity));
  const score = rule ? asLink.probability : Math.min(asLink.probability, detectors.link?.probability ?? 0);
  const isVendors = !rule && VENDORS_SHORT_LINKS.has(host ?? "") && !asLink.hop;
  const { verdict, probability } = isVendors
    ? verdictOf(0, [])
    : verdictOf(score, score >= SUSPICIOUS ? [] : asLink.reasons);
  return {
    verdict,
    probability,
    url,
    host: asLink.hop?.host ?? host,
    domain,
    site: isVendors ? { kind: "established", name: host! } : (asLink.hop?.site ?? site),
    reasons: asLink === result ? result.reasons : [...asLink.reasons, ...result.reasons],
    rule,
    isMention,
    isAttack: hasReason(result, "request-model"),
  };
}

/** A brand's name in a flagged domain only explains a link's score. In a sender's, it is a claim to be that brand. */
export function senderLinkOf(result: Result): MailLink {
  const link = mailLinkOf(result);
  const lookalike = isFlagged(link.verdict) && link.reasons.find(({ code }) => code === "lookalike");
  return link.rule || !lookalike ? link : { ...link, rule: { ...lookalike, severity: link.verdict as Severity } };
}
