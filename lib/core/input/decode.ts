import { decodeHTMLAttribute } from "entities";
import { fromHex, fromLatin1, fromUtf8 } from "../bytes";

/** No server decodes more than two or three times; `%252525…` takes one round however long it is. */
const MAX_ROUNDS = 8;

const BYTE_RUN = /(?:%(?:25)*[\da-f]{2}|\\x[\da-f]{2})+/gi;
const SINGLE_BYTE_RUN = /(?:%[\da-f]{2})+/gi;
const NOT_AN_ASCII_ESCAPE = /%(?![0-7][\da-f])/i;
const BYTE_PREFIX = /%(?:25)*(?=[\da-f]{2})|\\x/gi;
const CODE_POINT = /[%\\]u([\da-f]{4})|\\u\{0*([\da-f]{1,5})\}/gi;
/** ASCII spelled with too many bytes. Old servers read only the last byte's low six bits, so it may be any byte. */
const OVERLONG = /(?:([\xc0\xc1])|(?:\xe0|\xf0\x80|\xf8\x80\x80|\xfc\x80\x80\x80)([\x80\x81]))([^])/g;
/** How such a `.`, `/` or `\` ends. */
const OVERLONG_PATH_SIGN = /%(?:c0|(?:e0|80)%80)%[2a][ef]|%(?:c1|(?:e0|80)%81)%[19]c/i;

/** Whether a dot or a slash is spelled in overlong UTF-8, which no encoder does. */
export function hasOverlongPathSign(written: string): boolean {
  return OVERLONG_PATH_SIGN.test(written.replace(BYTE_PREFIX, "%"));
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
  for (let round = 0; round < MAX_ROUNDS && /[%\\&]/.test(text); round++) {
    const peeled = text
      .replace(BYTE_RUN, (run) => readBytes(run.replace(BYTE_PREFIX, "")))
      .replace(CODE_POINT, (_, short?: string, long?: string) => String.fromCodePoint(parseInt(short ?? long!, 16)));
    // An attribute's rules leave the `&copy=1` of a nested URL alone.
    const decoded = decodeHTMLAttribute(peeled);
    if (decoded === text) break;
    text = decoded;
  }
  return text;
}

function readBytes(hex: string): string {
  const bytes = hex
    .replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)))
    .replace(OVERLONG, (_, lead: string | undefined, middle: string, last: string) =>
      String.fromCharCode((((lead ?? middle).charCodeAt(0) & 1) << 6) | (last.charCodeAt(0) & 63)),
    );
  return fromUtf8(fromLatin1(bytes));
}
