import { unescaped } from "../input/decode";
import { domainOf, hostAndParents, isIpAddress, withoutWww } from "../input/host";
import { resolvedPath } from "../input/parse-url";
import { tryReadTarget } from "../input/read-target";
import { type Address, InputError } from "../input/target";
import { redirectorAt } from "../input/wrappers/known";
import { hidingService } from "../sites/hidden-targets";
import { type Memory, PackedSet } from "./packed-set";

/** Most lines of a feed are already in their stored form but for the scheme and a final slash, and need no parsing. */
const PLAIN_ENTRY =
  /^(?:https?:\/\/)?((?:[a-z\d_-]+\.)+[a-z]{2,}|(?:(?:[1-9]\d{0,2}|0)\.){3}(?:[1-9]\d{0,2}|0))((?:\/[\w~-][\w.~-]*)*)\/?(\?[\w=&.-]+)?$/;
const PLAIN_HOST = /^(?:[\w-]+\.)*[\w-]+$|^\[/;
const NETWORK_RANGE = /^[\d.]+\/\d\d?$/;
/** `..` in any encoding. Servers differ on `..%2f` and `..;/`, so where such a path ends up is not known. */
const CLIMBS = /^[^?#]*(?:\.|%(?:25)*2e|%u002e|%c0%ae){2}/i;

export function mayClimb(resource: string): boolean {
  return CLIMBS.test(resource);
}

/** The form in which a domain or URL prefix is stored and shown: `bad.example`, `*.a.example`, `a.example/b?c=1`. */
export function entryOf(written: string): string | null {
  if (/\s/.test(written) || NETWORK_RANGE.test(written)) return null;
  const [, site, path, query = ""] = PLAIN_ENTRY.exec(written) ?? [];
  if (site && !(path + query && redirectorAt(site, path))) return withoutWww(site) + path + query;
  const [wildcard] = /^(?:\*\.)?/.exec(written)!;
  const target = tryReadTarget({ url: written.slice(wildcard.length) });
  if (target instanceof InputError || !target.host || !PLAIN_HOST.test(target.host)) return null;
  const rest = canonicalResource(target.resource);
  return rest.endsWith("*") || (wildcard && rest) ? null : wildcard + withoutWww(target.host) + rest;
}

/** One spelling for the many that reach the same page. */
export function canonicalResource(resource: string): string {
  const [, path, rest] = /^([^?#]*)(.*)$/s.exec(resource)!;
  const plainPath = unescaped(resolvedPath(path)).replace(/\/+/g, "/").replace(/\/$/, "");
  return plainPath + unescaped(rest);
}

/** Why an entry of an allow list has no effect. Undefined where it has one. */
export function whyAllowsNothing(entry: string): string | undefined {
  const [, wildcard, host, resource] = /^(\*\.)?([^/?#]*)(.*)$/s.exec(entry)!;
  if (wildcard && !isIpAddress(host) && domainOf(`a.${host}`) !== domainOf(host)) {
    return "each name under it has an owner of its own. Allow those that you trust, one by one";
  }
  if (resource) return mayClimb(resource) ? "a path with .. is never allowed" : undefined;
  const isShortener = !wildcard && hidingService({ host, resource: "/aB3xY9z" }) === "shortener";
  return isShortener ? "it shortens anyone's links. Allow those that you trust by their whole URL" : undefined;
}

interface Manner {
  /** The name of the feed that it was read from. */
  feed?: string;
  ignoresCase?: boolean;
  /** Whether an entry with a path holds on its host's subdomains too. */
  coversSubdomains?: boolean;
  /** What any of these covers, this list does not. */
  exceptions?: AddressList[];
}

/** Domains and URL prefixes. A look-up costs the same however many there are. */
export class AddressList {
  private readonly entries = new PackedSet();
  private longest = 0;

  constructor(
    readonly kind: "allow" | "block",
    readonly manner: Manner = {},
  ) {}

  /** Restores one that was sent by another thread. */
  static from({ kind, manner, entries, longest }: AddressList): AddressList {
    const list = new AddressList(kind, { ...manner, exceptions: manner.exceptions?.map(AddressList.from) });
    return Object.assign(list, { entries: PackedSet.from(entries), longest });
  }

  moveTo(memory: Memory): void {
    for (const { entries } of [this, ...(this.manner.exceptions ?? [])]) entries.moveTo(memory);
  }

  add(entry: string): void {
    this.entries.add(this.manner.ignoresCase ? entry.toLowerCase() : entry);
    this.longest = Math.max(this.longest, entry.length);
  }

  /** The most specific entry that covers the target. In doubt, a block entry covers it and an allow entry does not. */
  match({ host, resource }: Address): string | undefined {
    if (!host || this.entries.size === 0) return undefined;
    const { ignoresCase, coversSubdomains, exceptions = [] } = this.manner;
    const path = ignoresCase ? canonicalResource(resource).toLowerCase() : canonicalResource(resource);
    const names = this.kind === "allow" && mayClimb(resource) ? [] : coversSubdomains ? hostAndParents(host) : [host];
    const candidates = [...names.flatMap((name) => this.prefixesOf(withoutWww(name), path)), ...this.domainsOf(host)];
    const entry = candidates.find((candidate) => this.entries.has(candidate));
    return entry && exceptions.some((list) => list.match({ host, resource })) ? undefined : entry;
  }

  /** Cut only between segments and parameters, so that `/docs` does not cover `/docs-evil`. */
  private prefixesOf(name: string, path: string): string[] {
    const address = `${name}${path}/`;
    const cuts = [...address.slice(0, this.longest + 1).matchAll(/[/?#&;]/g)].filter(
      ({ index }) => index > name.length,
    );
    return cuts.map(({ index }) => address.slice(0, index)).reverse();
  }

  private domainsOf(host: string): string[] {
    const names = hostAndParents(host);
    if (this.kind === "block") return names.flatMap((name) => [name, `*.${name}`]);
    // Above its registrable domain, a host's parent is a shared host or a registry, and vouches for nothing.
    const owner = domainOf(host) ?? host;
    return [withoutWww(host), ...names.filter((name) => name.length >= owner.length).map((name) => `*.${name}`)];
  }
}
