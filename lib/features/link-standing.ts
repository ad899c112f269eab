import { domainOf, hostAndParents, withoutWww } from "../input/domain";
import { isOpaque } from "../input/opaque";
import type { EstablishedTable } from "./established";
import type { Link } from "./link-texts";

/** How the table of established names spells its three kinds of entry. */
export const entry = {
  /** The domain and everything under it. */
  domain: (name: string): string => name,
  /** This host alone, on a domain that also lets out subdomains. */
  host: (name: string): string => `=${name}`,
  /** A branch of an established domain where strangers publish. */
  exception: (name: string): string => `!${name}`,
};

/** Whether the link is on a site known to be honest, and in a place that only the site's owner controls. */
export function isEstablished(table: EstablishedTable, link: Link): boolean {
  const domain = domainOf(link.host) ?? link.host;
  const site = withoutWww(link.host);
  const known =
    table.has(entry.host(site)) ||
    (table.has(entry.domain(domain)) && !hostAndParents(site).some((name) => table.has(entry.exception(name))));
  return known && !isOpaque(link);
}
