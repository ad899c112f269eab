import { domainOf } from "../../input/host";
import type { Target } from "../../input/target";
import { type Brands, BUILT_IN_BRANDS } from "../../sites/brands";
import type { Finding } from "./finding";
import { readHostName } from "./host-name";
import { borrowedName, embeddedDomain, homoglyph, nameWithLure, typo } from "./imitations";

export interface LookalikeContext {
  brands?: Brands;
  /** The link model knows the domain as long-standing and honest. */
  established: boolean;
  linkFlagged: boolean;
}

/** Names the brand that a host imitates, and marks where. */
export function lookalike({ host }: Target, context: LookalikeContext): Finding | null {
  const { brands = BUILT_IN_BRANDS, established, linkFlagged } = context;
  const domain = host && domainOf(host);
  if (!domain || established || brands.owned.has(domain)) return null;

  const name = readHostName(host, domain);
  const imitation =
    homoglyph(name, brands) ??
    embeddedDomain(name, brands) ??
    typo(name, brands) ??
    nameWithLure(name, brands) ??
    (linkFlagged ? borrowedName(name, brands) : null);
  if (!imitation) return null;

  const { of, how, marks, raisesTo } = imitation;
  const message = `The host imitates ${of.brand} (${of.domain}): ${how}. It really belongs to ${domain}.`;
  return { code: "lookalike", message, brand: of.brand, shown: name.shown, marks, raisesTo };
}
