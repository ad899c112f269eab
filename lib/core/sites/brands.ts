import { domainOf, inUnicode } from "../input/host";
import { GOOGLE_DOMAINS } from "../input/wrappers/google-domains";
import { BRAND_LIST } from "./brand-list";
import { skeleton } from "./skeleton";

export interface Brand {
  name: string;
  domains: string[];
}

/** One domain that a brand is known by. */
export interface BrandDomain {
  brand: string;
  domain: string;
  /** The domain without its ending: `paypal`. */
  label: string;
  isWord: boolean;
}

export interface Brands {
  known: BrandDomain[];
  bySkeleton: Map<string, BrandDomain[]>;
  /** By the skeleton of a brand's name or label, without spaces and signs. */
  byName: Map<string, BrandDomain>;
  /** Every domain that belongs to one of the brands. */
  owned: Set<string>;
}

/** Indexes the built-in brands together with the operator's own. */
export function indexBrands(own: Brand[]): Brands {
  const known = own.flatMap(({ name, domains }) => domains.map((domain) => brandDomain(name, domain)));
  const owned = new Set(GOOGLE_DOMAINS);
  for (const [name, line] of Object.entries(BRAND_LIST)) {
    const [main, others = []] = line.split("|").map((domains) => domains.trim().split(/\s+/));
    known.push(...main.map((domain) => brandDomain(name, domain)));
    for (const domain of others) owned.add(domain);
  }
  const bySkeleton = new Map<string, BrandDomain[]>();
  for (const entry of known) {
    owned.add(entry.domain);
    const key = skeleton(entry.label);
    bySkeleton.set(key, [...(bySkeleton.get(key) ?? []), entry]);
  }
  const byName = new Map<string, BrandDomain>();
  for (const entry of known.toReversed()) {
    const name = entry.brand.toLowerCase().replace(/\.com$|[^\p{L}\d]/gu, "");
    for (const each of entry.isWord ? [name] : [name, entry.label.replaceAll("-", "")]) {
      if (each.length > 2) byName.set(skeleton(each), entry);
    }
  }
  return { known, bySkeleton, byName, owned };
}

function brandDomain(brand: string, written: string): BrandDomain {
  const host = written.replace("~", "");
  const domain = domainOf(host) ?? host;
  return { brand, domain, label: inUnicode(domain).split(".")[0], isWord: written.startsWith("~") };
}

export const BUILT_IN_BRANDS = indexBrands([]);
