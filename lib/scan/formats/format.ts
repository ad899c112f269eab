import { decodeBuffer } from "encoding-sniffer";
import { isEml } from "./mail/eml";

export type Format = "gzip" | "zip" | "msg" | "eml" | "html" | "binary" | "text";

/** Enough for the headers that mail gateways put before a message's own. */
export const SNIFFED_BYTES = 64 * 1024;

const SIGNATURES: [string, Format][] = [
  ["1f8b", "gzip"],
  ["504b0304", "zip"],
  ["d0cf11e0a1b11ae1", "msg"],
  ["255044462d", "binary"], // %PDF-
];
const HTML_NAME = /\.(?:[sx]?html?|svg)$/i;
const HTML_START = /^<(?:!doctype html|html|head|body|meta|div|table|form|script|p|a)[\s>]/i;
const CONTROLS = /[^\P{Cc}\t\n\r]/gu;

/** Goes by content first: a paste and standard input have no name, and attachments lie about theirs. */
export function findFormat(head: Buffer, name: string): Format {
  const signature = head.toString("hex", 0, 8);
  const signed = SIGNATURES.find(([start]) => signature.startsWith(start));
  if (signed) return signed[1];
  const text = decodeBuffer(head, { defaultEncoding: "utf-8", maxBytes: 3 }).trimStart();
  if (/\.eml$/i.test(name) ? /^(?:[\w-]+:(?!\/)|From )/.test(text) : isEml(text)) return "eml";
  if (HTML_NAME.test(name) || HTML_START.test(text)) return "html";
  // A stray control character does not make a list or a log binary. Compressed data has one in every nine bytes.
  const controls = text.match(CONTROLS)?.length ?? 0;
  return text.includes("\0") && controls > text.length / 20 ? "binary" : "text";
}
