import { domainOf } from "../input/host";
import type { HiddenKind } from "../sites/hidden-targets";
import type { Evidence, Scores } from "./evidence";
import type { Finding } from "./finding";
import * as disguises from "./link/disguises";
import { lookalike } from "./link/lookalike";
import { mixedScripts, wholeScript } from "./link/scripts";
import { SUSPICIOUS } from "./verdict";

type Rule = (hop: Evidence, scores: Scores) => Finding | null;

const EXPAND = "Expand it in a URL sandbox, without opening it yourself, and check the address that it leads to.";
const ADVICE: Record<HiddenKind, string> = {
  shortener: `This is a shortened link, so its text does not show where it leads. ${EXPAND}`,
  tracker: `This is a click tracker, so its text does not show where it leads. ${EXPAND}`,
  redirector: `This is a redirect whose target cannot be read from its text. Check that it was copied whole. ${EXPAND}`,
  form: "Anyone can publish a form on this host. Confirm it with the sender by another channel, and never enter a password.",
  file: "Anyone can share a file on this host. Confirm it with the sender by another channel, and scan it before opening it.",
};

function listed({ listing }: Evidence): Finding | null {
  if (!listing) return null;
  const about = listing.entry;
  const by = listing.feed ? `The feed ${listing.feed}` : "Policy";
  if (listing.list === "block") {
    const message = `${by} blocks ${about}, whatever the detectors say.`;
    return { code: "policy-block", severity: "malicious", about, message };
  }
  const message = `${by} allows ${about}, which overrides the link detector and the rules.`;
  return { code: "policy-allow", about, message };
}

function opaque({ role, link, around }: Evidence): Finding | null {
  if (!link) return null;
  const { site, address, isEstablished, isService } = link;
  const finding = (message: string): Finding => ({ code: "opaque", severity: "unknown", about: address.host, message });
  if (role !== "relay") return site.hides ? finding(ADVICE[site.hides]) : null;
  // A stranger's host can write any target into a click link, and lead elsewhere.
  return isEstablished || isService || domainOf(address.host) === domainOf(around!.host ?? "")
    ? null
    : finding("The click link is on an unfamiliar host, so the target that it shows may not be where it leads.");
}

function exempted({ request }: Evidence): Finding | null {
  const message = "Policy kept some or all of this request from the request detector.";
  return request?.isExempted ? { code: "policy-exempt", message } : null;
}

function unreadHeaders({ request }: Evidence): Finding | null {
  const message = "This request model reads a request as one string, so the headers and cookies were not read.";
  return request?.hasUnreadHeaders ? { code: "headers-unread", severity: "unknown", message } : null;
}

const ON_A_LINK: Rule[] = [
  opaque,
  ({ target }) => disguises.scriptScheme(target),
  ({ target }) => disguises.dataScheme(target),
  // No lookalike is trusted, so a trusted host need not be asked again.
  ({ link, brands }, scores) =>
    link && !link.trust ? lookalike(link, { brands, isFlagged: scores.link >= SUSPICIOUS }) : null,
  ({ target }) => disguises.decoyUserinfo(target),
  ({ target }) => disguises.backslashBeforeAt(target),
  ({ target }) => disguises.disguisedIp(target),
  ({ target, link }) => (link?.isEstablished ? null : mixedScripts(target)),
  ({ target, link }) => (link?.isEstablished ? null : wholeScript(target)),
  ({ target, link }) => link && disguises.programDownload(target, link),
  ({ target }) => disguises.hiddenCharacters(target),
];
const WITHOUT_LINK_RULES: Rule[] = [listed, exempted, unreadHeaders];
const ALL: Rule[] = [listed, ...ON_A_LINK, exempted, unreadHeaders];

/** What the rules and the policy say of a hop. */
export function applyRules(hop: Evidence, scores: Scores): Finding[] {
  // An allow entry speaks for a link's own text, and a known wrapper is only the way to its target.
  const rules = hop.role === "wrapper" || hop.listing?.list === "allow" ? WITHOUT_LINK_RULES : ALL;
  return rules.map((rule) => rule(hop, scores)).filter((finding) => finding !== null);
}
