import type { Source } from "../../core/document";
import { type Entry, found, notRead } from "../entry";
import { findLinks } from "../../core/input/prose/find-links";

/** A byte, a Unicode character with its stand-in, an escaped sign, a control word, or what only groups. */
const TOKEN = /\\'([\da-f]{2})|\\u(-?\d+) ?(?:\\'[\da-f]{2}|[^\\{}])?|\\([\\{}])|\\([a-z]+)-?\d* ?|\\[^a-z]|[{}\r\n]/gi;
const ENDS_A_WORD = /^(?:par|line|tab|cell|row|sect|page|field|fldinst|fldrslt)$/;
const NAMESPACES = /\{\\xmlns\d+ [^{}]*\}/g;

/** The links of rich text, in its fields and written out. */
export function linksInRtf(rtf: Buffer): string[] {
  const text = rtf
    .toString("latin1")
    .replace(NAMESPACES, "")
    .replace(TOKEN, (token, byte?: string, code?: string, sign?: string, word?: string) => {
      if (byte ?? code) return String.fromCharCode(byte ? parseInt(byte, 16) : Number(code));
      return sign ?? (ENDS_A_WORD.test(word ?? "") || /^\\[\r\n]/.test(token) ? "\n" : "");
    });
  return [...new Set(findLinks(text))];
}

export function readRtf(rtf: Buffer, source: Source): Entry[] {
  const links = linksInRtf(rtf).map((url) => found(source, { url }));
  if (!rtf.includes("\\objdata") && !rtf.includes("\\pict")) return links;
  return [...links, notRead(source, "unsupported-file", "The pictures and objects in rich text are not read.")];
}
