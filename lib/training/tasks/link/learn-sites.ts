import { domainOf, sharedHostOf, withoutWww } from "../../../core/input/host";
import { BUILT_IN_BRANDS } from "../../../core/sites/brands";
import type { DomainHistory } from "../../../core/sites/history";
import { SHARED_HOSTS } from "../../../core/sites/platforms";
import { branchOf, entry, SiteTable } from "../../../core/sites/site-table";
import { skeleton } from "../../../core/sites/skeleton";
import { readHostName } from "../../../core/verdict/link/host-name";
import { homoglyph, typo } from "../../../core/verdict/link/imitations";
import { groupBy } from "../../group-by";
import type { ListedSite } from "../task";
import type { LabelledLink } from "./labelled-links";

/** So many malicious subdomains show that a domain lets them out. A large brand has hundreds of its own to be mistaken. */
const ABUSED_SUBDOMAINS = { ordinary: 4, brand: 40 };
/** Each honest row or subdomain excuses this much of a malicious one. */
const EXCUSED = 0.05;
/** Up to this rank, a site's name is guarded against digits that stand for letters. */
const GUARDED_RANK = 20_000;
const LETS_OUT = new Set(["free-host", "dynamic-dns"]);
/** What a list of sites may call an honest one. Any kind that is not known here says nothing. */
const HONEST = new Set(["", "benign", "high-trust-sender"]);

/** Feeds list famous sites by mistake, so a few malicious rows do not count against one. */
function forgiven(domain: string, rank: number, seenBenign: boolean): number {
  if (rank <= 1000 || BUILT_IN_BRANDS.owned.has(domain)) return 20;
  if (!seenBenign || rank === Infinity) return 0;
  return rank <= 10_000 ? 5 : 2;
}

const countOf = (links: LabelledLink[], label: 0 | 1): number => links.filter((link) => link.label === label).length;

function entriesFor(domain: string, links: LabelledLink[], rank: number, isListedPlatform: boolean): string[] {
  const isBrand = BUILT_IN_BRANDS.owned.has(domain);
  const allowance = forgiven(domain, rank, countOf(links, 0) > 0);
  const branches = [...groupBy(links, (link) => branchOf(link.host, domain))];
  const abused = branches
    .filter(([, rows]) => countOf(rows, 1) > allowance + EXCUSED * countOf(rows, 0))
    .map(([branch]) => branch);

  const [honest, malicious] = ([0, 1] as const).map(
    (label) => branches.filter(([branch, rows]) => branch !== domain && countOf(rows, label) > 0).length,
  );
  const showsTenants = malicious >= ABUSED_SUBDOMAINS[isBrand ? "brand" : "ordinary"] + EXCUSED * honest;
  if (SHARED_HOSTS.has(domain) || (isListedPlatform && !isBrand) || showsTenants) {
    const isOwnSiteKnown = rank < Infinity && !abused.includes(domain);
    return [entry.platform(domain), ...(isOwnSiteKnown ? OWN_HOSTS.map((name) => entry.host(name + domain)) : [])];
  }
  return abused.length > 0 && rank > 10_000 ? [] : [entry.domain(domain), ...abused.map(entry.exception)];
}

/** Brands register their own misspellings, and lists hold those. No honest link leads there, and they may lapse. */
function isMisspeltBrand(domain: string): boolean {
  const name = readHostName(domain, domain);
  return Boolean(homoglyph(name, BUILT_IN_BRANDS) ?? typo(name, BUILT_IN_BRANDS));
}

/** The names that a platform keeps for itself. */
const OWN_HOSTS = ["", "app.", "api.", "help.", "support.", "docs.", "cdn.", "static."];

/** Learns who controls what. A site is established if it is popular, listed or seen benign, and seldom malicious. */
export function learnSites(
  links: LabelledLink[],
  popular: Map<string, number>,
  listed: ListedSite[] = [],
  history?: DomainHistory,
): SiteTable {
  const named = (isWanted: (kind: string) => boolean): string[] =>
    listed.filter(({ kind }) => isWanted(kind)).map(({ host }) => withoutWww(host));
  const shorteners = named((kind) => kind === "shortener");
  const trackers = named((kind) => kind === "click-tracker");
  const platforms = new Set(named((kind) => LETS_OUT.has(kind)));

  // What a stranger put behind a key, or under a path that is theirs, says nothing of the host's owner.
  const keyed = new Set([...shorteners, ...trackers]);
  const telling = links.filter(
    ({ site, host }) => site.kind !== "hidden" && !site.name.includes("/") && !keyed.has(withoutWww(host)),
  );
  const byDomain = groupBy(telling, (link) => link.domain);
  const candidates = new Set([
    ...popular.keys(),
    ...BUILT_IN_BRANDS.owned,
    ...platforms,
    ...named((kind) => HONEST.has(kind)).filter((domain) => !isMisspeltBrand(domain)),
    ...links.filter(({ label, site }) => !label && !site.name.includes("/")).map((link) => link.domain),
  ]);
  const entries = [...candidates]
    .filter((domain) => domainOf(domain) === domain && !sharedHostOf(domain))
    .flatMap((domain) =>
      entriesFor(domain, byDomain.get(domain) ?? [], popular.get(domain) ?? Infinity, platforms.has(domain)),
    );

  // Threats get visitors too, so the history holds many. Their age must not speak for them.
  const vouched = new Set(entries);
  const abused = [...byDomain]
    .filter(([domain, rows]) => countOf(rows, 1) > 0 && history?.of(domain).known && !vouched.has(entry.domain(domain)))
    .map(([domain]) => entry.exception(domain));

  const guarded = [...popular].filter(([, rank]) => rank <= GUARDED_RANK).map(([domain]) => domain.split(/\.(.*)/));
  const isNoBrands = (host: string): boolean => !BUILT_IN_BRANDS.owned.has(host);
  return SiteTable.from([
    ...new Set([
      ...entries,
      ...abused,
      ...guarded.map(([name, ending]) => entry.popular(skeleton(name), ending)),
      ...shorteners.filter(isNoBrands).map(entry.shortener),
      ...trackers.filter(isNoBrands).map(entry.tracker),
    ]),
  ]);
}
