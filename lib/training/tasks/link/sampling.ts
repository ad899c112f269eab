import { sharedHostOf } from "../../../input/host";
import { groupBy } from "../../group-by";
import type { LabelledLink } from "./labelled-links";
import { isSignIn } from "./sign-in";

/** Up to this many rows of a domain and label count in full. Beyond it they count by the square root. */
const FULL_ROWS = 4;
/** Attackers move on, so a malicious row's weight halves with every so many years of age, down to a floor. */
const AGEING = { halfLife: 0.8, newest: 4, floor: 0.2, undated: 0.8 };
/** Honest sign-in pages and tenants are scarce, and look most like phishing. */
const SCARCE = { signIn: 3, tenant: 1.5 };
/** Today's malicious links are more often a bare host than those of the feeds' past. */
const MALICIOUS_WITH_PATH = 0.7;

function emphasis(link: LabelledLink): number {
  if (link.label) return link.texts.length > 1 ? MALICIOUS_WITH_PATH : 1;
  if (isSignIn(link)) return SCARCE.signIn;
  return sharedHostOf(link.domain) ? SCARCE.tenant : 1;
}

/** Gives each link's weight for its age, counted back from the newest malicious row. */
export function freshness(links: LabelledLink[]): (link: LabelledLink) => number {
  const latest = links.reduce((year, link) => (link.label ? Math.max(year, link.year ?? 0) : year), 0);
  return ({ label, year }) => {
    if (!label || !latest) return 1;
    if (!year) return AGEING.undated;
    return Math.max(AGEING.floor, AGEING.newest * 0.5 ** ((latest - year) / AGEING.halfLife));
  };
}

/** How often each link is drawn in an epoch, on average. */
export function drawRates(links: LabelledLink[]): Map<LabelledLink, number> {
  const freshnessOf = freshness(links);
  const rates = new Map<LabelledLink, number>();
  for (const group of groupBy(links, (link) => link.label + link.domain).values()) {
    const share = Math.min(1, Math.sqrt(FULL_ROWS / group.length));
    for (const link of group) rates.set(link, share * freshnessOf(link) * emphasis(link));
  }
  return rates;
}
