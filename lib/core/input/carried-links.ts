import { fromBase64, fromUtf8 } from "../bytes";
import { decodeFully, unescaped } from "./decode";
import { hasKnownEnding } from "./host";

/** An address that is written inside another's path, query or fragment. */
export interface CarriedLink {
  url: string;
  /** The field that holds it. Null in the path, or in a field without a name. */
  parameter: string | null;
  /** Where that field or the path stands in the resource, as [start, end). */
  span: [number, number];
  /** The field reports the address, or names an app, and a click does not lead there. */
  isPassedAlong: boolean;
}

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "i");

const PASSES_ALONG = anyOf(
  // Where a visitor is, or came from.
  "^(?:dl|dr|rf|pu|top|loc|from|parent|host|site|domain|source|src)$",
  "ref+er|(?:^|[^a-z])ref$|origin|page|canonical|^(?:current|top|parent|site|document)[_-]?(?:ur[li]|loc|href)",
  // Analytics: campaigns, event parameters and numbered variables.
  String.raw`^(?:utm|mtm|pk|ep|up)[_.]|^(?:c|v|cd)\d+$`,
  // A sign-on provider returns only to an address that the app has registered with it.
  String.raw`redirect_?uri$|^(?:wreply|wtrealm|relaystate|service|client_id|iss|audience|resource|scope|entityid)$|^openid\.`,
);
/** Only under such a name is a bare host taken for a link: elsewhere it is a search, a file or an app's id. */
const LEADS_AWAY =
  /^(?:[ur]|to|go(?:to)?|out|away|next|link|href|target|dest\w*|continue|forward|(?:redir|return)\w*|\w*ur[li])$/i;
/** Mimecast hides a link's target, but names its host. */
const NAMES_TARGET = /^\/s\/[\w-]+\?domain=/;

const URL_START = /https?:[/\\]|^[/\\]{2}/i;
/** It runs to a space or a quote, or to the next address of a list. */
const WRITTEN_URL = /(?:https?:[/\\]+|^[/\\]{2,})(?:(?![,;|+]https?:)[^\s"'<>])+/gi;
const WITHOUT_SCHEME = /^((?:[\p{L}\p{N}_-]+\.)+[\p{L}\d-]{2,})(?::\d+)?(\/|$)/u;
const FILE_NAME = /\.(?:zip|mov|md|py|sh|rs|so|ps|pl|map|java)$/i;
/** `/out/a.example/page`, and any segment with an encoded slash: `/3s/a.example%2Fpage`. */
const IN_SEGMENT = /\/(?:out|go|goto|away|redirect|redir|link|url)\/([^/]+\..+)|\/([^/%]+%2f[^/]*)/i;
/** "http" in base64, at each of the three places that it can take in a group of four. */
const HTTP_IN_BASE64 = /(?:aHR0c|[\w+/-]{2}h0dH|[\w+/-]{3}odHRw)[\w+/-]+/g;
/** A plain path has none of these, which each of the patterns above needs one of. */
const MAY_CARRY = new RegExp(String.raw`[?#%:\\]|//|aHR0c|h0dH|odHRw|${IN_SEGMENT.source}`, "i");
const MAX_DECODINGS = 4;

/** The links in a resource, written out, percent-encoded, in base64, or without a scheme. An open redirect leads there. */
export function carriedLinks(resource: string): CarriedLink[] {
  if (!MAY_CARRY.test(resource)) return [];
  const [path] = /^[^?#]*/.exec(resource)!;
  const links = inPath(path, resource.slice(path.length)).map((url): CarriedLink => ({
    url,
    parameter: null,
    span: [0, path.length],
    isPassedAlong: false,
  }));
  const namesTarget = NAMES_TARGET.test(resource);
  for (const { 0: field, 1: written, 2: value, index } of resource.matchAll(
    /(?<=[?&#])(?:([\w.[\]%;-]*)=)?([^&#]+)/g,
  )) {
    const parameter = written === undefined ? null : unescaped(written).replace(/^(?:amp;)+/, "");
    const leadsAway = namesTarget || LEADS_AWAY.test(parameter ?? "");
    const isPassedAlong = !namesTarget && PASSES_ALONG.test(parameter ?? "");
    for (const url of inValue(value, leadsAway)) {
      links.push({ url, parameter, span: [index, index + field.length], isPassedAlong });
    }
  }
  return links;
}

/** An address that is written out in a path, as an archive or a proxy has it, owns the query too. */
function inPath(path: string, query: string): string[] {
  const start = path.search(/https?:[/\\]/i);
  if (start >= 0) return [...urlsIn(path.slice(0, start).slice(1)), ...urlsIn(path.slice(start) + query)];
  const [, afterWord, encoded] = IN_SEGMENT.exec(path) ?? [];
  return [...path.split("/").flatMap(urlsIn), ...withoutScheme(unescaped(afterWord ?? encoded ?? ""), true)];
}

function inValue(value: string, leadsAway: boolean): string[] {
  const text = unescaped(value);
  const urls = urlsIn(text);
  if (urls.length > 0) return urls;
  const isBase64 = leadsAway && /^[\w+/-]{8,}=*$/.test(text);
  return withoutScheme(isBase64 ? textInBase64(text) : text, leadsAway);
}

/** Decodes no further than it takes to see an address: in `https://a.example%2F@b.example`, the host is b.example. */
function urlsIn(written: string): string[] {
  let text = written;
  for (let round = 0; round < MAX_DECODINGS && !URL_START.test(text) && /[%\\]/.test(text); round++) {
    text = round === MAX_DECODINGS - 1 ? decodeFully(text) : unescaped(text);
  }
  const texts = URL_START.test(text) ? [text] : (text.match(HTTP_IN_BASE64) ?? []).map(textInBase64);
  // JSON escapes its slashes, and its closing quote.
  return texts.flatMap((each) => each.replace(/(?<!\\)\\+(?=[/"])/g, "").match(WRITTEN_URL) ?? []);
}

function withoutScheme(text: string, leadsAway: boolean): string[] {
  const [, host, slash] = WITHOUT_SCHEME.exec(text) ?? [];
  if (!host || !hasKnownEnding(host.toLowerCase())) return [];
  const isPlainlyOne = Boolean(slash) || /^www\./i.test(host);
  return isPlainlyOne || (leadsAway && !FILE_NAME.test(host)) ? [`//${text}`] : [];
}

/** The text at the start of base64, which other bytes may follow. */
function textInBase64(token: string): string {
  return /^[^\p{Cc}\ufffd]*/u.exec(fromUtf8(fromBase64(token)))![0];
}
