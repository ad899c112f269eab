import { isSignIn } from "./sign-in";
import { groupBy, type LabelledLink, isTenant } from "./labelled-links";

/** Up to this many rows of a domain and label count in full. Beyond it they count by the square root. */
const FULL_ROWS = 4;
/** Attackers move on, so a malicious row's weight halves with every so many years of age, down to a floor. */
const AGEING = { halfLife: 1.5, newest: 2, floor: 0.15, undatedAge: 4 };
/** Honest sign-in pages and tenants are scarce, and look most like phishing. */
const SCARCE_WEIGHT = 3;

/** Gives each link's weight for its age, counted back from the newest malicious row. */
export function freshness(links: LabelledLink[]): (link: LabelledLink) => number {
  const latest = links.reduce((year, link) => (link.label ? Math.max(year, link.year ?? 0) : year), 0);
  return ({ label, year }) => {
    if (!label || !latest) return 1;
    const age = year ? latest - year : AGEING.undatedAge;
    return Math.max(AGEING.floor, AGEING.newest * 0.5 ** (age / AGEING.halfLife));
  };
}

/** How often each link is drawn in an epoch, on average. */
export function drawRates(links: LabelledLink[]): Map<LabelledLink, number> {
  const freshnessOf = freshness(links);
  const rates = new Map<LabelledLink, number>();
  for (const group of groupBy(links, (link) => link.label + link.domain).values()) {
    const share = Math.min(1, Math.sqrt(FULL_ROWS / group.length));
    for (const link of group) {
      const isScarce = !link.label && (isSignIn(link) || isTenant(link.domain));
      rates.set(link, share * freshnessOf(link) * (isScarce ? SCARCE_WEIGHT : 1));
    }
  }
  return rates;
}
