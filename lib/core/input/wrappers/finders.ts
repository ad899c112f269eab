import { Unzlib } from "fflate";
import { fromBase64, fromUtf8, toUtf8 } from "../../bytes";
import { unescaped } from "../decode";
import { MAX_URL_BYTES } from "../target";

/** A URL found in a redirector's path or query, and that text without it. */
export interface Carried {
  url: string;
  remainder: string;
}

export type Finder = (resource: string, host: string) => Carried | null;

const BASE64URL = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/** Fed in steps, a decompression bomb is stopped after a quarter of a megabyte. */
const PACKED_STEP = 256;
const DOT_SEGMENT = /^[^?#]*[/\\](?:\.|%2e){1,2}(?:[/\\?#]|$)/i;

/** Finds the URL in a query parameter. With two candidates the text cannot tell which one the redirector obeys. */
export function inParameter(names: string, decode: (value: string) => string = unescaped): Finder {
  const parameter = new RegExp(`((?:^|&(?:amp;)?)(?:${names})=)([^&]+)`, "g");
  const isCandidate = new RegExp(`^(?:amp;)?(?:${names})=.`, "is");
  return (resource) => {
    const [, path, query = "", fragment] = /^([^?#]*\??)([^#]+)?(.*)$/s.exec(resource)!;
    const [match] = query.matchAll(parameter);
    const candidates = query.split("&").filter((pair) => isCandidate.test(unescaped(pair)));
    if (!match || candidates.length > 1) return null;
    return { url: decode(match[2]), remainder: path + query.replace(parameter, "$1") + fragment };
  };
}

/** Finds the URL as the pattern's second group; the first is all that comes before it. */
export function inPath(pattern: RegExp, decode: (value: string, after: string) => string = unescaped): Finder {
  return (resource) => {
    const match = pattern.exec(resource);
    // A browser resolves `../` first, and may so leave the redirector's path altogether.
    if (!match || DOT_SEGMENT.test(resource)) return null;
    const after = resource.slice(match[0].length);
    return { url: decode(match[2], after), remainder: match[1] + after };
  };
}

/**
 * Google Translate serves `my-site.example` as `my--site-example.translate.goog`. The start of a name too long for
 * one label moves to `_x_tr_hp`, and `_x_tr_enc` lists what was put before it: `1-` for padding, `0-` for `xn--`.
 */
export function inTranslateHost(resource: string, host: string): Carried | null {
  const label = host.split(".").at(-3);
  if (!label) return null;
  const own = (name: string): string => new RegExp(`[?&;]_x_tr_${name}=([\\w,%-]*)`).exec(resource)?.[1] ?? "";
  let name = own("hp") + label;
  if (own("enc").includes("1")) name = name.replace(/^1-/, "");
  const isPunycode = own("enc").includes("0") && name.startsWith("0-");
  const site = name.slice(isPunycode ? 2 : 0).replace(/\b-\b|--/g, (dashes) => (dashes === "-" ? "." : "-"));
  const rest = resource
    .replace(/(?<=[?&])(?:amp;)?_x_tr_\w+=(?:[\w,-]|%2c)*(?:&|$|(?=#))/gi, "")
    .replace(/[?&](?=#|$)/, "");
  return {
    url: `${own("sch") === "http" ? "http" : "https"}://${isPunycode ? "xn--" : ""}${site}${rest}`,
    remainder: "",
  };
}

export function fromEscapedBase64(value: string): string {
  return fromUtf8(fromBase64(unescaped(value)));
}

/** `s/host/path` is https, and `host/path` is http. */
export function fromAmp(value: string): string {
  const address = /^(?:s\/)?[^/]*%2f/i.test(value) ? unescaped(value) : value;
  return address.startsWith("s/") ? `https://${address.slice(2)}` : `http://${address}`;
}

export function fromProofpointV2(value: string): string {
  return unescaped(value.replaceAll("-", "%").replaceAll("_", "/"));
}

/**
 * Each `*` stands for one character, and `**A`, `**B`… for 2, 3… bytes, of the base64 text that follows `__;`. A run
 * holds 65 bytes at most and may end inside a character, so the text is decoded only once it is whole.
 */
export function fromProofpointV3(value: string, after: string): string {
  let removed = fromBase64(/^__;([\w-]*)/.exec(after)?.[1] ?? "");
  const pieces = value.split(/(\*(?:\*[\w-])?)/).map((piece, index) => {
    if (index % 2 === 0 || removed.length === 0) return toUtf8(piece);
    const length = piece === "*" ? sequenceLength(removed[0]) : BASE64URL.indexOf(piece[2]) + 2;
    const bytes = removed.subarray(0, length);
    removed = removed.subarray(length);
    return bytes;
  });
  return joined(pieces);
}

/** How many bytes of UTF-8 start with this one. A byte that is left over from a run stands alone. */
function sequenceLength(first: number): number {
  return first < 0xc0 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
}

/** Egress packs the target with zlib. What does not unpack, or unpacks past a URL's limit, is no target. */
export function fromPackedBase64(value: string): string {
  const [packed, pieces] = [fromBase64(unescaped(value)), [] as Uint8Array[]];
  let length = 0;
  const stream = new Unzlib((piece) => {
    if ((length += piece.length) > MAX_URL_BYTES) throw new RangeError();
    pieces.push(piece);
  });
  try {
    for (let at = 0; at < packed.length; at += PACKED_STEP) {
      stream.push(packed.subarray(at, at + PACKED_STEP), at + PACKED_STEP >= packed.length);
    }
    return joined(pieces);
  } catch {
    return "";
  }
}

function joined(pieces: Uint8Array[]): string {
  return fromUtf8(Uint8Array.from(pieces.flatMap((piece) => [...piece])));
}

/** Postmark leaves out the scheme, and says by an `s` in the segment before that it is https. */
export function inPostmarkPath(resource: string, host: string): Carried | null {
  const scheme = /^\/\w*s/.test(resource) ? "https" : "http";
  return inPath(/^(\/\d[a-z]*\/)([^/]+)/, (value) => `${scheme}://${unescaped(value)}`)(resource, host);
}

/** Customer.io puts JSON in base64, with the target as its `href`. */
export function fromCustomerIo(value: string): string {
  const href = /"href":"([^"]+)"/.exec(fromEscapedBase64(value))?.[1] ?? "";
  return href.replaceAll("\\u0026", "&");
}
