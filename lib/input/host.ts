import { getDomain, parse } from "tldts";

// Hosts arrive parsed, and browsers accept some (`a_b.example`, `-a.example`) that tldts would refuse.
const OPTIONS = { allowPrivateDomains: true, extractHostname: false, validateHostname: false };
const UNLISTED_ENDING = /\.(?:example|test|invalid|localhost|local|internal|lan|corp|home|onion)$/;

/** The registrable domain that owns a host. A tenant of a shared host is its own domain. Null for an IP address. */
export function domainOf(host: string): string | null {
  return getDomain(host, OPTIONS);
}

export function isIpAddress(host: string): boolean {
  return /^(?:\[|[\d.]+$)/.test(host);
}

/** Loopback, private, link-local and carrier-grade ranges, which lead only into the user's own network. */
export function isPrivateAddress(host: string): boolean {
  const ranges = /^(?:0|10|127|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\./;
  return isIpAddress(host) && (ranges.test(host) || /^\[(?:::1\]|f[cd]\w\w:|fe[89ab]\w:)/.test(host));
}

/** Tells `example.org` from `report.pdf`. */
export function hasKnownEnding(host: string): boolean {
  const { isIcann, isPrivate } = parse(host, OPTIONS);
  return Boolean(isIcann || isPrivate) || UNLISTED_ENDING.test(host);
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
