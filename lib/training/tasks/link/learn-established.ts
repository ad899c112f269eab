import { sharedHostOf, withoutWww } from "../../../input/host";
import { BUILT_IN_BRANDS } from "../../../sites/brands";
import { branchOf, entry, EstablishedTable } from "../../../sites/established";
import { hidingService } from "../../../sites/hidden-targets";
import { SHARED_HOSTS } from "../../../sites/platforms";
import { groupBy } from "../../group-by";
import type { LabelledLink } from "./labelled-links";

/** Owners name subdomains alike (`login`, `mail`), and tenants do not. A name on this many domains is an owner's. */
const COMMON_NAME_DOMAINS = 10;
/** So many uncommon subdomains, or so many malicious ones, show that a domain lets them out. */
const SHARED_HOST = { tenants: 30, malicious: 4, maliciousOnBrand: 40 };

const subdomainOf = ({ host, domain }: LabelledLink): string => withoutWww(host).slice(0, -domain.length - 1);

/** Feeds list famous sites by mistake, so a few malicious rows do not count against one. */
function forgiven(domain: string, rank: number, seenBenign: boolean): number {
  if (rank <= 1000 || BUILT_IN_BRANDS.owned.has(domain)) return 20;
  if (!seenBenign || rank === Infinity) return 0;
  return rank <= 10_000 ? 5 : 2;
}

function commonSubdomains(links: LabelledLink[]): Set<string> {
  const common = [
    ...groupBy(
      links.filter((link) => !link.label),
      subdomainOf,
    ),
  ].filter(([, rows]) => new Set(rows.map((row) => row.domain)).size >= COMMON_NAME_DOMAINS);
  return new Set(["", ...common.map(([name]) => name)]);
}

function letsOutSubdomains(domain: string, uncommon: LabelledLink[][]): boolean {
  if (SHARED_HOSTS.has(domain)) return true;
  const malicious = uncommon.filter((rows) => rows.some((row) => row.label)).length;
  // A large brand has hundreds of subdomains of its own.
  if (BUILT_IN_BRANDS.owned.has(domain)) return malicious >= SHARED_HOST.maliciousOnBrand;
  return uncommon.length >= SHARED_HOST.tenants || malicious >= SHARED_HOST.malicious;
}

function entriesFor(domain: string, links: LabelledLink[], rank: number, common: Set<string>): string[] {
  const allowance = forgiven(
    domain,
    rank,
    links.some((link) => !link.label),
  );
  const isAbused = (rows: LabelledLink[]): boolean => {
    const malicious = rows.filter((row) => row.label).length;
    return malicious > allowance + 0.05 * (rows.length - malicious);
  };
  const abused = [...groupBy(links, (link) => branchOf(link.host, domain))].filter(([, rows]) => isAbused(rows));
  if (abused.length && rank > 10_000) return [];
  const exceptions = abused.map(([branch]) => branch);

  const subdomains = groupBy(links, subdomainOf);
  const uncommon = [...subdomains].filter(([name]) => !common.has(name)).map(([, rows]) => rows);
  if (!letsOutSubdomains(domain, uncommon)) return [entry.domain(domain), ...exceptions.map(entry.exception)];
  return ["", ...subdomains.keys()]
    .filter((name) => common.has(name))
    .map((name) => (name ? `${name}.${domain}` : domain))
    .filter((host) => !exceptions.includes(branchOf(host, domain)))
    .map(entry.host);
}

/** Learns which sites are established: popular or seen benign, and seldom malicious. A tenant never is. */
export function learnEstablished(links: LabelledLink[], popular: Map<string, number>): EstablishedTable {
  const telling = links.filter((link) => !hidingService(link));
  const common = commonSubdomains(telling);
  const byDomain = groupBy(telling, (link) => link.domain);
  const candidates = new Set([
    ...popular.keys(),
    ...BUILT_IN_BRANDS.owned,
    ...telling.filter((link) => !link.label).map((link) => link.domain),
  ]);
  const entries = [...candidates]
    .filter((domain) => !sharedHostOf(domain))
    .flatMap((domain) => entriesFor(domain, byDomain.get(domain) ?? [], popular.get(domain) ?? Infinity, common));
  return EstablishedTable.from([...new Set(entries)]);
}
