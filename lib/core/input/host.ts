import { getDomain, parse } from "tldts";
import { toASCII, toUnicode } from "tr46";
import { unescaped } from "./decode";

// Hosts arrive parsed, and browsers accept some (`a_b.example`, `-a.example`) that tldts would refuse.
const OPTIONS = { allowPrivateDomains: true, extractHostname: false, validateHostname: false };
const UNLISTED_ENDING = /\.(?:example|test|invalid|localhost|local|internal|lan|corp|home|onion)$/;

const MAX_HOST_LENGTH = 1024;
const FORBIDDEN = /[\p{Cc} #%/:<>?@[\\\]^|]/u;
const ENDS_IN_A_NUMBER = /(?:^|\.)(?:\d+|0x[\da-f]*)\.?$/;

/**
 * The host that a browser would contact, without final dots, or null where it would refuse. This follows the URL
 * Standard, which takes any ASCII name as it is. Node's parser refuses bad punycode, and knows an older Unicode.
 */
export function readHost(written: string): string | null {
  if (written.length > MAX_HOST_LENGTH) return null;
  if (written.startsWith("[")) return asIpAddress(written);
  const name = unescaped(written);
  const ascii = /^\p{ASCII}*$/u.test(name)
    ? name.toLowerCase()
    : toASCII(name, { checkBidi: true, checkJoiners: true });
  if (!ascii || FORBIDDEN.test(ascii)) return null;
  return ENDS_IN_A_NUMBER.test(ascii) ? asIpAddress(ascii) : ascii.replace(/(?<!\.)\.+$/, "") || null;
}

function asIpAddress(written: string): string | null {
  return URL.canParse(`http://${written}/`) ? new URL(`http://${written}/`).hostname : null;
}

/** The host as a reader sees it. A label whose punycode is bad stays as it is. */
export function inUnicode(host: string): string {
  return host.replace(/(?<![^.])xn--[^.]*/g, (label) => {
    const { domain, error } = toUnicode(label);
    return error ? label : domain;
  });
}

/** The registrable domain that owns a host. A tenant of a shared host is its own domain. Null for an IP address. */
export function domainOf(host: string): string | null {
  return getDomain(host, OPTIONS);
}

/** The shared host that lets a domain out, by the Public Suffix List: `github.io` for `someone.github.io`. */
export function sharedHostOf(host: string): string | null {
  const { isPrivate, publicSuffix, domain } = parse(host, OPTIONS);
  return isPrivate && domain ? publicSuffix : null;
}

export function isIpAddress(host: string): boolean {
  return /^(?:\[|[\d.]+$)/.test(host);
}

/** Tells `example.org` from `report.pdf`. */
export function hasKnownEnding(host: string): boolean {
  const { isIcann, isPrivate } = parse(host, OPTIONS);
  return Boolean(isIcann || isPrivate) || UNLISTED_ENDING.test(host);
}

/** An IP address, or a name with an ending. `localhost` and `www.exam` are neither. */
export function isWholeHost(host: string): boolean {
  return isIpAddress(host) || (host.includes(".") && hasKnownEnding(host));
}

export function withoutWww(host: string): string {
  return host.replace(/^(?:www\.)+(?=[^.]+\.)/, "");
}

/** The host and each domain above it: `a.b.example`, `b.example`, `example`. */
export function hostAndParents(host: string): string[] {
  const names = [host];
  if (isIpAddress(host)) return names;
  for (let dot = host.indexOf("."); dot >= 0; dot = host.indexOf(".", dot + 1)) names.push(host.slice(dot + 1));
  return names;
}

/** Finds what is listed for a host, under its own name or under `*.` before it or a parent. `www.` is ignored. */
export class HostTable<Value> {
  private readonly byPattern = new Map<string, Value[]>();
  /** Nearly every host is in no table, and its last two labels tell so with one look-up. */
  private readonly tails = new Set<string>();

  /** Each row starts with its hosts, separated by white space. */
  constructor(rows: [hosts: string, value: Value][]) {
    for (const [hosts, value] of rows) {
      for (const pattern of hosts.split(/\s+/)) {
        this.byPattern.set(pattern, [...(this.byPattern.get(pattern) ?? []), value]);
        this.tails.add(tailOf(pattern));
      }
    }
  }

  at(host: string): Value[] {
    if (!this.tails.has(tailOf(host))) return [];
    const patterns = [withoutWww(host), ...hostAndParents(host).map((name) => `*.${name}`)];
    return patterns.flatMap((pattern) => this.byPattern.get(pattern) ?? []);
  }
}

function tailOf(host: string): string {
  return host.slice(host.lastIndexOf(".", host.lastIndexOf(".") - 1) + 1);
}
