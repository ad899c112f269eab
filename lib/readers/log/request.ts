import { isIP } from "node:net";
import { SKIPPED, type Source } from "../../core/document";
import { hasKnownEnding } from "../../core/input/host";
import { isUrl } from "../../core/input/prose/is-url";
import type { RequestHeaders, Submission } from "../../core/input/target";
import { isPrivate } from "../../core/sites/site";
import { type Entry, notRead, sourceWith } from "../entry";
import { badRow } from "../text/lines";
import type { Meaning } from "./meanings";

/** A line or a record of any log, by meaning. */
export type Logged = Partial<Record<Meaning, string>> & {
  /** A `Host` header, which is a place that someone went only if the request left the network. */
  authority?: string;
  /** Any further headers. */
  headers?: RequestHeaders;
  /** Whether the log is a server's own, so that the host in a URL is its own too. */
  isServersOwn?: boolean;
};

export const HTTP_METHOD = /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|CONNECT|TRACE|PROPFIND)$/i;
export const QUERY = /^\??[\w.[\]-]+=/;
const REQUEST_LINE = /^([A-Z][A-Z_-]*) (.+?)(?: HTTP\/[\d.]+)?$/s;
const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/?#]*/i;
/** How proxies write the far end of a CONNECT. */
const TUNNEL = /^(?:tunnel|tcp|ssl):\/\/([^/]+)\/?$/i;
/** What a browser serves to itself, and what Squid writes for a request that never came. */
const GOES_NOWHERE =
  /^(?:blob:|about:|data:(?:image\/(?!svg)|font\/|application\/(?:x-)?font)|(?:chrome|edge|moz|safari)[\w-]*:|error:|cache_object:)/i;
const LOCAL_NAME = /\.(?:arpa|local|lan|home|internal|localdomain)$/i;
const ONLY_AN_ADDRESS = "This is a connection to an IP address, and names no site and no page.";
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", v: "\v" };

/** Logs write `-` for a field without a value. */
export function isGiven(value: string | undefined): value is string {
  return Boolean(value) && value !== "-" && value !== "(empty)";
}

/** Servers write quotes, controls and bytes above 127 as `\"`, `\n` and `\xHH`. */
export function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/((?:\\x[\dA-Fa-f]{2})+)|\\([nrtbv"\\])/g, (_, bytes?: string, letter = "") =>
    bytes ? Buffer.from(bytes.replaceAll("\\x", ""), "hex").toString() : (ESCAPES[letter] ?? letter),
  );
}

/** The IP address in `192.0.2.1:4000`, `[2001:db8::1]:4000`, `2001:db8::1:40112` or `192.0.2.1#53`. */
export function addressIn(text: string): string | undefined {
  const bare = text.replace(/^\[(.*)\](?::\d+)?$/, "$1");
  return [bare, bare.replace(/[:#/]\d+$/, "")].find((each) => isIP(each));
}

/** Who asked, when, and what the answer was. */
export function withLogFields(source: Source, { client, date, time, status }: Logged): Source {
  return sourceWith(source, {
    client: isGiven(client) ? (addressIn(client) ?? client) : undefined,
    time: [date, time && readableTime(time)].filter(isGiven).join(" ") || source.time,
    status: /^\d{3}$/.test(status ?? "") ? Number(status) || undefined : undefined,
  });
}

/**
 * What to judge for one record. A request to the log's own server is a path, with its headers and body, so only the
 * request detector sees it. A place where a client went is a link, as if it had been pasted.
 */
export function readRequest(logged: Logged, file: Source): Entry {
  const source = withLogFields(file, logged);
  const written = isGiven(logged.url) ? logged.url : "";
  if (!written && isGiven(logged.host)) return readLookUp(logged.host, source);

  const line = REQUEST_LINE.exec(written);
  const [method = logged.method, path = written] = line?.slice(1) ?? [];
  if (path === "*" || !path.trim() || GOES_NOWHERE.test(path)) {
    const headers = headersOf(logged, true);
    // An attack needs no path to stand in a header.
    if (headers && /[$<'`]/.test(Object.values(headers).join()))
      return { source, submission: { url: "/", method: "GET", headers } };
    return notRead(source, SKIPPED, "The request names no path.", written);
  }
  if (!line && !isGiven(method) && !/^[/?]|^[\w.-]+[:/]/.test(path) && !startsWithHost(path)) {
    return badRow(source, "The client sent something other than an HTTP request.", written);
  }

  const hasQuery = isGiven(logged.query) && logged.query !== "?" && !path.includes("?");
  const url = addressOf(hasQuery ? `${path}?${logged.query!.replace(/^\?/, "")}` : path, method, logged);
  const isPath = url.startsWith("/");
  if (!isPath && isConnection(url, method, path)) return notRead(source, SKIPPED, ONLY_AN_ADDRESS, url);
  const submission: Submission = { url, method: isGiven(method) ? method : isPath ? "GET" : undefined };
  const headers = headersOf(logged, isPath);
  if (headers) submission.headers = headers;
  if (isGiven(logged.body)) submission.body = logged.body;
  return { source, submission };
}

function readLookUp(host: string, source: Source): Entry {
  const name = host.replace(/\.$/, "");
  if (addressIn(name)) return notRead(source, SKIPPED, ONLY_AN_ADDRESS, host);
  const isOnTheWeb =
    ORIGIN.test(name) || (name.includes(".") && hasKnownEnding(name.toLowerCase().replace(/:\d+$/, "")));
  if (isOnTheWeb && !LOCAL_NAME.test(name)) return { source, submission: { url: name } };
  return notRead(source, SKIPPED, "This name is local, or a reverse look-up.", host);
}

function addressOf(target: string, method: string | undefined, logged: Logged): string {
  const tunnel = TUNNEL.exec(target)?.[1];
  if (tunnel) return tunnel;
  if (isConnect(method) && !target.startsWith("/")) return target;
  const direction = directionOf(logged);
  const isOwn = logged.isServersOwn || direction === "in";
  // Many proxies leave out the scheme. Any other target was aimed at the server, as `../x` is.
  const origin = ORIGIN.exec(target)?.[0] ?? (startsWithHost(target) ? target.split(/[/?]/, 1)[0] : "");
  if (origin && !isOwn) return target;
  const path = target.slice(origin.length).replace(/^(?!\/)/, "/");
  const host = [logged.host, direction === "out" ? logged.authority : undefined].find(isGiven);
  return host && !isOwn && /^[\w.:[\]-]+$/.test(host) ? `http://${host}${path}` : path;
}

/** `example.org/a` or `192.0.2.1:443`, but not `index.php?a=1`. */
export function startsWithHost(target: string): boolean {
  return !target.startsWith("/") && (isUrl(target.split(/\s/, 1)[0]) || addressIn(target) !== undefined);
}

function isConnect(method = ""): boolean {
  return /^(?:TCP_)?CONNECT$/i.test(method);
}

/** Whether all that the log knows is an IP address. `GET http://192.0.2.1/` is a page that someone asked for. */
function isConnection(url: string, method: string | undefined, target: string): boolean {
  const isPage = isGiven(method) ? !isConnect(method) : /^https?:/i.test(target);
  return !isPage && addressIn(url.replace(/^\w+:\/\/|\/$/g, "")) !== undefined;
}

/** A sensor on a network sees both ways. From outside to a private address, the host is the network's own. */
function directionOf({ client = "", server = "" }: Logged): "in" | "out" | undefined {
  const [from, to] = server ? [addressIn(client), addressIn(server)] : [];
  if (!from || !to || isInside(from) === isInside(to)) return undefined;
  return isInside(to) ? "in" : "out";
}

function isInside(address: string): boolean {
  return isPrivate(address.includes(":") ? `[${address}]` : address);
}

/** A visitor's cookies for another site are that site's business, and not a place that anyone went. */
function headersOf(
  { agent, referer, cookie, forwarded, headers }: Logged,
  isToOwnServer: boolean,
): RequestHeaders | undefined {
  const all = Object.entries({
    ...(isToOwnServer && { ...headers, Cookie: cookie, "X-Forwarded-For": forwarded }),
    "User-Agent": agent,
    Referer: referer,
  }).filter((header): header is [string, string] => isGiven(header[1]));
  return all.length > 0 ? Object.fromEntries(all) : undefined;
}

/** Seconds since 1970, or thousandths, millionths or billionths of one, become a date. Any other time stays as it is. */
function readableTime(time: string): string {
  const digits = /^(\d{10})(?:\.(\d+)|((?:\d{3}){0,3}))$/.exec(time);
  return digits ? new Date(Number(`${digits[1]}.${digits[2] ?? digits[3]}`) * 1000).toISOString() : time;
}
