import ip from "ipaddr.js";
import { domainOf, isIpAddress, sharedHostOf, withoutWww } from "../input/host";
import type { Link } from "../input/target";
import { isClickLink } from "./click-links";
import { type HiddenKind, hidingService, isFrontPage } from "./hidden-targets";
import type { DomainHistory, History } from "./history";
import { isOperatorsOwn, servedHost, SHARED_HOSTS, storedObject, tenantByPath } from "./platforms";
import { branchOf, entry, type SiteTable } from "./site-table";

/** Who controls an address. */
export interface Site {
  /**
   * - `established`: an owner that the link model knows as long-standing and honest.
   * - `tenant`: whoever took this name on a `platform`.
   * - `hidden`: whoever made this key. The text does not show what is behind it.
   * - `private`: the user's own machine or network.
   * - `unfamiliar`: an owner that the link model does not know.
   */
  kind: "established" | "tenant" | "hidden" | "private" | "unfamiliar";
  /** A domain, an IP address, or a tenant such as `someone.github.io` or `sites.google.com/view/a`. */
  name: string;
  platform?: string;
  hides?: HiddenKind;
  /** Of a domain that is established or unfamiliar, where the link bundle has a history. */
  history?: History;
}

/** A site, with what the link detector and the rules need to know of it. */
export interface Reputation {
  site: Site;
  /**
   * What speaks for the link: the one spelling of a stored object, the host that an alias stands for, or a click link's
   * host without its key.
   */
  address: Link;
  /** The platform that the host is a subdomain of, if it is a tenant's. */
  landlord?: string;
  /** Also true of a click link on an established sender's own host. */
  isEstablished: boolean;
  /** It is on an unfamiliar domain that is old, and where training saw neither abuse nor links that are keys. */
  hasCleanHistory: boolean;
  /** The host is a listed service, where honest and harmful links look alike. */
  isService: boolean;
  /** The sites that this was told by. */
  table: SiteTable;
}

const PRIVATE_RANGES = new Set(["private", "loopback", "linkLocal", "carrierGradeNat", "uniqueLocal", "unspecified"]);
const PRIVATE_NAME = /(?:^|\.)(?:localhost|localdomain|local|internal|lan|corp|home|home\.arpa)$/;

/** `table` and `history` are the link bundle's. */
export function reputationOf(written: Link, table: SiteTable, history?: DomainHistory): Reputation {
  const served = servedHost(written.host);
  const link = served ? { ...written, host: served } : written;
  const reputation = (site: Site, address = link, owner?: Site): Reputation => ({
    site,
    address,
    landlord: owner?.platform,
    isEstablished: owner?.kind === "established",
    hasCleanHistory:
      site.kind === "unfamiliar" && Boolean(site.history?.known) && !isMarred(link.host, site.name, table),
    isService: false,
    table,
  });
  if (isPrivate(link.host)) return reputation({ kind: "private", name: link.host });

  const service = hidingService(link);
  if (service) {
    const name = domainOf(withoutWww(link.host)) ?? link.host;
    return Object.assign(reputation({ kind: "hidden", name, hides: service }), { isService: true });
  }
  const stored = storedObject(link);
  if (stored) {
    const bucket: Site = { kind: "tenant", name: stored.address.host, platform: stored.store };
    return reputation(bucket, stored.address, bucket);
  }
  const tenant = tenantByPath(link);
  if (tenant) return reputation({ kind: "tenant", name: tenant, platform: withoutWww(link.host) });

  const owner = ownerOf(withoutWww(link.host), table);
  const hides = keyKind(link, table);
  // Anyone can give a link such a shape, so its host is still judged.
  if (hides) return reputation({ kind: "hidden", name: owner.name, hides }, { ...link, resource: "" }, owner);
  if (history && owner.kind !== "tenant" && !isIpAddress(owner.name)) owner.history = history.of(owner.name);
  return reputation(owner, link, owner);
}

export function isPrivate(host: string): boolean {
  if (!isIpAddress(host)) return PRIVATE_NAME.test(host);
  const address = host.replace(/^\[|\]$/g, "");
  return ip.isValid(address) && PRIVATE_RANGES.has(ip.process(address).range());
}

function ownerOf(host: string, table: SiteTable): Site {
  const domain = domainOf(host);
  const name = domain ?? host;
  if (table.has(entry.host(host)) || isOperatorsOwn(host)) return { kind: "established", name };
  // A site may sit on a public suffix itself, as gov.uk does. Lists know it by its `www.` name.
  if (!domain) return { kind: table.has(entry.domain(`www.${host}`)) ? "established" : "unfamiliar", name };
  const sharedHost = sharedHostOf(host);
  if (sharedHost) return { kind: "tenant", name, platform: sharedHost };
  const branch = branchOf(host, domain);
  const letsOut = SHARED_HOSTS.has(domain) || table.has(entry.platform(domain));
  if (letsOut && host !== domain) return { kind: "tenant", name: branch, platform: domain };
  const isKnown = table.has(entry.domain(domain)) && !table.has(entry.exception(branch));
  return { kind: isKnown ? "established" : "unfamiliar", name };
}

function isMarred(host: string, domain: string, table: SiteTable): boolean {
  const entries = [entry.exception(domain), entry.exception(branchOf(host, domain)), entry.shortener(withoutWww(host))];
  return entries.some((each) => table.has(each));
}

function keyKind({ host, resource }: Link, table: SiteTable): HiddenKind | null {
  if (isFrontPage(resource)) return null;
  if (isClickLink(resource) || table.has(entry.tracker(withoutWww(host)))) return "tracker";
  // Lists of shorteners also hold ordinary sites, whose `/about` is no key.
  const isOneKey = /^\/[a-z_-]*[A-Z\d][\w-]*\/?(?:[?#]|$)/.test(resource);
  return isOneKey && table.has(entry.shortener(withoutWww(host))) ? "shortener" : null;
}

export function isEstablished(table: SiteTable, link: Link): boolean {
  return reputationOf(link, table).isEstablished;
}
