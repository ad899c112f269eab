import { unescape } from "node:querystring";

/** A URL found in a redirector's path or query, and that text without it. */
export interface Carried {
  url: string;
  remainder: string;
}

export type Finder = (resource: string, host: string) => Carried | null;

const BASE64URL = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const DOT_SEGMENT = /^[^?#]*[/\\](?:\.|%2e){1,2}(?:[/\\?#]|$)/i;

/** Finds the URL in a query parameter. With two candidates the text cannot tell which one the redirector obeys. */
export function inParameter(names: string, decode: (value: string) => string = unescape): Finder {
  const parameter = new RegExp(`((?:^|&(?:amp;)?)(?:${names})=)([^&]+)`, "g");
  const isCandidate = new RegExp(`^(?:amp;)?(?:${names})=.`, "is");
  return (resource) => {
    const [, path, query = "", fragment] = /^([^?#]*\??)([^#]+)?(.*)$/s.exec(resource)!;
    const [match] = query.matchAll(parameter);
    const candidates = query.split("&").filter((pair) => isCandidate.test(unescape(pair)));
    if (!match || candidates.length > 1) return null;
    return { url: decode(match[2]), remainder: path + query.replace(parameter, "$1") + fragment };
  };
}

/** Finds the URL as the pattern's second group; the first is all that comes before it. */
export function inPath(pattern: RegExp, decode: (value: string, after: string) => string = unescape): Finder {
  return (resource) => {
    const match = pattern.exec(resource);
    // A browser resolves `../` first, and may so leave the redirector's path altogether.
    if (!match || DOT_SEGMENT.test(resource)) return null;
    const after = resource.slice(match[0].length);
    return { url: decode(match[2], after), remainder: match[1] + after };
  };
}

/** Google Translate serves `my-site.example` as `my--site-example.translate.goog`, and adds parameters of its own. */
export function inTranslateHost(resource: string, host: string): Carried | null {
  const site = host
    .split(".")
    .at(-3)
    ?.replace(/--?/g, (dashes) => (dashes === "-" ? "." : "-"));
  const own = resource.replace(/(?<=[?&])_x_tr_\w+=[\w,-]*(?:&|$)/g, "").replace(/[?&]$/, "");
  return site ? { url: `https://${site}${own}`, remainder: "" } : null;
}

export function fromBase64(value: string): string {
  return Buffer.from(unescape(value), "base64url").toString();
}

/** `s/host/path` is https, and `host/path` is http. */
export function fromAmp(value: string): string {
  const address = /^(?:s\/)?[^/]*%2f/i.test(value) ? unescape(value) : value;
  return address.startsWith("s/") ? `https://${address.slice(2)}` : `http://${address}`;
}

export function fromProofpointV2(value: string): string {
  return unescape(value.replaceAll("-", "%").replaceAll("_", "/"));
}

/** Each `*` stands for one character, and `**A`, `**B`… for 2, 3… bytes, of the base64 text that follows `__;`. */
export function fromProofpointV3(value: string, after: string): string {
  let removed = Buffer.from(/^__;([\w-]*)/.exec(after)?.[1] ?? "", "base64url");
  return value.replace(/\*(?:\*([\w-]))?/g, (marker, run?: string) => {
    if (removed.length === 0) return marker;
    const length = run ? BASE64URL.indexOf(run) + 2 : Buffer.byteLength([...removed.toString("utf8", 0, 4)][0]);
    const bytes = removed.subarray(0, length);
    removed = removed.subarray(length);
    return bytes.toString();
  });
}
