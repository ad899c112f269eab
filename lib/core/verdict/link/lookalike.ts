import { domainOf } from "../../input/host";
import { type Brands, BUILT_IN_BRANDS } from "../../sites/brands";
import type { Reputation } from "../../sites/site";
import type { Finding } from "../finding";
import { readHostName } from "./host-name";
import {
  borrowedName,
  doubleOfKnownSite,
  embeddedDomain,
  homoglyph,
  nameWithLure,
  signOnPortal,
  typo,
} from "./imitations";

export interface LookalikeContext {
  brands?: Brands;
  /** The link detector flags it. */
  isFlagged: boolean;
}

/** Names the brand that a host imitates, and marks where. */
export function lookalike(
  { address: { host }, isEstablished, table }: Reputation,
  context: LookalikeContext,
): Finding | null {
  const { brands = BUILT_IN_BRANDS, isFlagged } = context;
  const domain = domainOf(host);
  if (!domain || isEstablished || brands.owned.has(domain)) return null;

  const name = readHostName(host, domain);
  const imitation =
    homoglyph(name, brands) ??
    doubleOfKnownSite(name, table) ??
    signOnPortal(name, brands) ??
    embeddedDomain(name, brands) ??
    typo(name, brands) ??
    nameWithLure(name, brands) ??
    (isFlagged ? borrowedName(name, brands) : null);
  if (!imitation) return null;

  const { of, how, marks, severity } = imitation;
  const original = of.brand === of.domain ? of.domain : `${of.brand} (${of.domain})`;
  const message = `The host imitates ${original}: ${how}. It really belongs to ${domain}.`;
  return { code: "lookalike", severity, about: host, message, brand: of.brand, shown: name.shown, marks };
}
