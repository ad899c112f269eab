import type { DomainHistory } from "../../../core/sites/history";
import { groupBy } from "../../group-by";
import { isSignIn } from "./borrowed-pages";
import type { LabelledLink } from "./labelled-links";

/** Up to this many rows of a site and label count in full. Beyond it they count by the square root. */
const FULL_ROWS = 4;
/** Attackers move on, so a malicious row's weight halves with every so many years of age, down to a floor. */
const AGEING = { halfLife: 0.6, newest: 4, floor: 0.15, undated: 0.5 };
/** Honest sign-in pages and tenants are scarce, and look most like phishing. */
const SCARCE = { signIn: 3, tenant: 1.5 };
/** What people really meet is scarcer still beside the links of lists, and a model fears what it has not seen. */
const MET: Record<string, number> = { mail: 6, traffic: 2 };
/** The table answers for a site on the lists, so the model should spend itself on the honest sites that are on none. */
const LISTED = 0.3;
/** Today's malicious links are more often a bare host than those of the feeds' past. */
const MALICIOUS_WITH_PATH = 0.7;
/** Age and the table answer for old domains. On young ones and on tenants, the text alone must clear an honest link. */
export const UNAIDED = { young: 2, tenant: 1.7 };
/** A threat on an old domain is most often a hacked site, whose name is an honest one. */
const HACKED = 0.5;

/** Gives each link's weight for how much its verdict rests on its text. */
export function reliance(
  listed: Set<string>,
  history?: DomainHistory,
): (link: Pick<LabelledLink, "label" | "site" | "domain">) => number {
  return ({ label, site, domain }) => {
    if (!history) return 1;
    if (site.kind === "tenant") return label ? 1 : UNAIDED.tenant;
    if (history.of(domain).known) return label ? HACKED : 1;
    return label || listed.has(domain) ? 1 : UNAIDED.young;
  };
}

function emphasis(link: LabelledLink, listed: Set<string>): number {
  if (link.label) return link.texts.length > 1 ? MALICIOUS_WITH_PATH : 1;
  if (Object.hasOwn(MET, link.kind ?? "")) return MET[link.kind!];
  if (isSignIn(link)) return SCARCE.signIn;
  if (link.site.kind === "tenant") return SCARCE.tenant;
  return listed.has(link.domain) ? LISTED : 1;
}

/** Zero where no malicious row has a date. */
export function latestThreatYear(links: LabelledLink[]): number {
  return links.reduce((year, link) => (link.label ? Math.max(year, link.year ?? 0) : year), 0);
}

/** Gives each link's weight for its age, counted back from the newest malicious row. */
export function freshness(links: LabelledLink[]): (link: LabelledLink) => number {
  const latest = latestThreatYear(links);
  return ({ label, year }) => {
    if (!label || !latest) return 1;
    if (!year) return AGEING.undated;
    return Math.max(AGEING.floor, AGEING.newest * 0.5 ** ((latest - year) / AGEING.halfLife));
  };
}

/** How often each link is drawn in an epoch, on average. */
export function drawRates(links: LabelledLink[], listed: Set<string>): Map<LabelledLink, number> {
  const freshnessOf = freshness(links);
  const rates = new Map<LabelledLink, number>();
  for (const group of groupBy(links, (link) => link.label + link.site.name).values()) {
    const share = Math.min(1, Math.sqrt(FULL_ROWS / group.length));
    for (const link of group) rates.set(link, share * freshnessOf(link) * emphasis(link, listed));
  }
  return rates;
}
