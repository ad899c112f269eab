import { decodeHTMLAttribute } from "entities";
import { fromHex, fromLatin1, fromUtf8 } from "../bytes";

/** No server decodes more than two or three times; `%252525…` takes one round however long it is. */
const MAX_ROUNDS = 8;

const ESCAPE_START = /[%\\&]/;
const BYTE_RUN = /(?:%(?:25)*[\da-f]{2}|\\x[\da-f]{2})+/gi;
const SINGLE_BYTE_RUN = /(?:%[\da-f]{2})+/gi;
const NOT_AN_ASCII_ESCAPE = /%(?![0-7][\da-f])/i;
const BYTE_PREFIX = /%(?:25)*(?=[\da-f]{2})|\\x/gi;
const CODE_POINT = /[%\\]u([\da-f]{4})|\\u\{0*([\da-f]{1,5})\}/gi;
/** ASCII spelled with too many bytes. Old servers read only the last byte's low six bits, so it may be any byte. */
const OVERLONG = /(?:([\xc0\xc1])|(?:\xe0|\xf0\x80|\xf8\x80\x80|\xfc\x80\x80\x80)([\x80\x81]))([^])/g;
/** How such a `.`, `/` or `\` ends. Not `%c0%ef` nor `%c1%dc`, which are common words in GBK and may follow an ellipsis. */
const OVERLONG_PATH_SIGN = /%c0%(?:[26a][ef]|ee)|%c1%[159]c|%[e8]0%8(?:0%[26ae][ef]|1%[159d]c)/i;

/** Whether a dot or a slash is spelled in overlong UTF-8, which no encoder does, under any layers of escapes. */
export function hasOverlongPathSign(text: string): boolean {
  for (let round = 0; round < MAX_ROUNDS && ESCAPE_START.test(text); round++) {
    if (OVERLONG_PATH_SIGN.test(text.replace(BYTE_PREFIX, "%"))) return true;
    text = peeled(text);
  }
  return false;
}

/** One round, as a browser reads a link. Bad escapes stay as written. */
export function unescaped(text: string): string {
  return withEscapesRead(text, (hex) => fromUtf8(fromHex(hex)));
}

/** What a server hands to its application for a form or query field: one round, with `+` for a space. */
export function decodeFormText(text: string): string {
  return /[%+]/.test(text) ? decodePercent(text.replaceAll("+", " ")) : text;
}

/** The same for a cookie, where `+` stays. */
export function decodePercent(text: string): string {
  return withEscapesRead(text, readBytes);
}

function withEscapesRead(text: string, read: (hex: string) => string): string {
  if (!text.includes("%")) return text;
  return NOT_AN_ASCII_ESCAPE.test(text)
    ? text.replace(SINGLE_BYTE_RUN, (run) => read(run.replaceAll("%", "")))
    : decodeURIComponent(text);
}

/** Peels off percent, `%u`, overlong UTF-8, JavaScript and HTML escapes, in any mix. Bad escapes stay as written. */
export function decodeFully(text: string): string {
  for (let round = 0; round < MAX_ROUNDS && ESCAPE_START.test(text); round++) {
    const decoded = peeled(text);
    if (decoded === text) break;
    text = decoded;
  }
  return text;
}

function peeled(text: string): string {
  const read = text
    .replace(BYTE_RUN, (run) => readBytes(run.replace(BYTE_PREFIX, "")))
    .replace(CODE_POINT, (_, short?: string, long?: string) => String.fromCodePoint(parseInt(short ?? long!, 16)));
  // An attribute's rules leave the `&copy=1` of a nested URL alone.
  return decodeHTMLAttribute(read);
}

function readBytes(hex: string): string {
  const bytes = hex
    .replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)))
    .replace(OVERLONG, (_, lead: string | undefined, middle: string, last: string) =>
      String.fromCharCode((((lead ?? middle).charCodeAt(0) & 1) << 6) | (last.charCodeAt(0) & 63)),
    );
  return fromUtf8(fromLatin1(bytes));
}
