// Turns a scan's values into ECS's field sets. One value of the wrong type makes Elasticsearch refuse a whole event.
import { isIP } from "node:net";
import type { LinkRow } from "../../core/verdict/row";
import type { MessageRow } from "../groups/groups";
import { instantOf } from "../log-time";

/** The text is split as it stands: a parser would tidy away the `..` that an analyst searches for. */
const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):(?!\d+(?:[/?#]|$)))?(?:\/\/)?([^/?#]*)([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const REQUEST_PARTS = /^()()([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s;
/** `Date` would take a bare number for a year, and guess which of `3/4/2026` is the month. */
const CERTAIN_TIME = /^(?!\d\d?[/.-]\d\d?[/.-]).*\d:\d\d/s;

export function dateOf(time: string | undefined): string | undefined {
  const instant = time && CERTAIN_TIME.test(time) ? instantOf(time) : NaN;
  return instant >= 0 && instant < Date.UTC(10000, 0) ? new Date(instant).toISOString() : undefined;
}

/** Elasticsearch takes no zone, as in `fe80::1%eth0`. */
export function ipOf(address: string | null | undefined): string | undefined {
  const bare = address?.replace(/^\[|\]$|%.*/gs, "");
  return bare && isIP(bare) ? bare : undefined;
}

export function endpointOf(address: string | null | undefined): object | undefined {
  return address ? { address, ip: ipOf(address) } : undefined;
}

export function urlOf({ url, host, domain }: Pick<LinkRow, "url" | "host" | "domain">): object {
  const [, scheme, authority, path, query, fragment] = (host ? URL_PARTS : REQUEST_PARTS).exec(url)!;
  const port = /:(\d{1,5})$/.exec(authority)?.[1];
  return {
    original: url,
    full: scheme ? url : undefined,
    scheme: scheme?.toLowerCase() || undefined,
    domain: host ?? undefined,
    registered_domain: domain ?? undefined,
    port: port ? Number(port) : undefined,
    path: path || undefined,
    query,
    fragment,
  };
}

export function emailOf({ from, subject, date }: MessageRow): object | undefined {
  const sent = dateOf(date);
  if (!from && !subject && !sent) return undefined;
  return { from: from ? { address: [from] } : undefined, subject, origination_timestamp: sent };
}

/** Those that are given, once each. Undefined where none is. */
export function listOf(...values: (string | null | undefined)[]): string[] | undefined {
  const given = [...new Set(values)].filter((value): value is string => Boolean(value));
  return given.length > 0 ? given : undefined;
}
