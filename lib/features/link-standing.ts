import { domainOf, withoutWww } from "../input/domain";
import { isOpaque } from "../input/opaque";
import type { EstablishedTable } from "./established";
import type { Link } from "./link-texts";

/** How the table of established names spells its three kinds of entry. */
export const entry = {
  /** The domain and everything under it. */
  domain: (name: string): string => name,
  /** This host alone, on a domain that lets out subdomains. */
  host: (name: string): string => `=${name}`,
  /** A branch of an established domain where strangers publish. */
  exception: (branch: string): string => `!${branch}`,
};

/** The domain with the one label before it: `a.sites.example.com` is on the branch `sites.example.com`. */
export function branchOf(host: string, domain: string): string {
  const site = withoutWww(host);
  return site.length > domain.length ? site.slice(site.lastIndexOf(".", site.length - domain.length - 2) + 1) : domain;
}

/** Whether the link is on a site known to be honest, and in a place that only the site's owner controls. */
export function isEstablished(table: EstablishedTable, link: Link): boolean {
  const domain = domainOf(withoutWww(link.host));
  if (!domain) return false;
  const known =
    table.has(entry.host(withoutWww(link.host))) ||
    (table.has(entry.domain(domain)) && !table.has(entry.exception(branchOf(link.host, domain))));
  return known && !isOpaque(link);
}
