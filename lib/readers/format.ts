import type { Part } from "./entry";
import { isMailbox, isMessage, startsWithHeaders } from "./mail/eml";
import { textOf } from "./streams";

export type Format =
  | "gzip"
  | "zip"
  | "pdf"
  | "picture"
  | "msg"
  | "tnef"
  | "smime"
  | "flat-document"
  | "eml"
  | "mbox"
  | "calendar"
  | "rtf"
  | "html"
  | "script"
  | "program"
  | "text"
  | "linkless"
  | "binary";

/** Enough for the headers that mail gateways put before a message's own. */
export const SNIFFED_BYTES = 64 * 1024;

/* eslint-disable no-control-regex -- Signatures are bytes. */
const SIGNATURES: [RegExp, Format][] = [
  [/^\x1f\x8b/, "gzip"],
  [/^PK\x03\x04/, "zip"],
  [/^\s*%PDF-/, "pdf"],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4})/s, "picture"],
  [/^(?:RIFF.{4}WEBP|II[*+]\0|MM\0[*+]|.{4}ftypavif)/s, "picture"],
  [/^\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1/, "msg"],
  [/^\x78\x9f\x3e\x22/, "tnef"],
  // A sequence that starts with one of PKCS #7's or S/MIME's content types.
  [/^\x30.{1,5}\x06[\x09\x0b]\x2a\x86\x48\x86\xf7\x0d\x01(?:\x07|\x09\x10\x01)/s, "smime"],
  [/^\{\\rt/, "rtf"],
  // A tar holds so much text that it would pass for some.
  [/^.{257}ustar[\0 ]/s, "binary"],
];
/** Sound, film and fonts. */
const CANNOT_HOLD_A_LINK =
  /^(?:ID3[\x02-\x04]|\xff[\xfb\xf3\xf2]|RIFF.{4}(?:WAVE|AVI )|OggS\0|fLaC|#!AMR|.{4}ftyp(?:M4A|mp4|iso|qt|3gp)|wOF[F2]|OTTO\0|\0\x01\0\0\0)/s;
/* eslint-enable no-control-regex */
const SIGNATURE_TYPE = /^application\/(?:x-)?pkcs7-signature$/;

const HTML_NAME = /\.(?:[sx]?html?|xht|svg|hta)$/i;
const HTML_TYPE = /^(?:text\/html|image\/svg\+xml|application\/xhtml\+xml)$/;
const HTML_TAG = "(?:!doctype (?:html|svg)|html|head|body|meta|title|div|span|table|form|script|style|iframe|svg|p|a)";
const HTML_START = new RegExp(String.raw`^(?:<\?xml[^>]*>\s*)?(?:<!--(?:(?!-->).)*-->\s*)*<${HTML_TAG}[\s>]`, "is");
const FLAT_DOCUMENT = /^(?:<\?[^>]*>\s*)*<(?:office:document|w:wordDocument|pkg:package|(?:ss:)?Workbook)\s/;
const SCRIPT_NAME = /\.[mc]?js$/i;
const PROGRAM_NAME = /\.(?:vb[se]?|jse|ws[fh]|ps1|bat|cmd|sh|py|reg|scf)$/i;
const CONTROLS = /[^\P{Cc}\t\n\r]/gu;

/** Goes by content first: a paste and standard input have no name, and attachments lie about theirs. */
export function findFormat(head: Buffer, { name, type = "" }: Pick<Part, "name" | "type">): Format {
  const start = head.toString("latin1", 0, 1024);
  const signed = SIGNATURES.find(([signature]) => signature.test(start));
  if (signed) return signed[1];
  // Readers of PDF pass over junk before its signature.
  if ((/\.pdf$/i.test(name) || type === "application/pdf") && start.includes("%PDF-")) return "pdf";

  const text = textOf(head).trimStart();
  // A browser opens a page whatever bytes it is padded with.
  const isSaidToBePage = HTML_NAME.test(name) || HTML_TYPE.test(type);
  const isSaidToBeMessage = /\.(?:eml|mht(?:ml)?)$/i.test(name) || /^message\/(?:rfc822|global)$/.test(type);
  // So does a mail program a message, and however many headers stand above its own.
  if (isSaidToBeMessage && startsWithHeaders(text)) return "eml";
  if (!isSaidToBePage && isBinary(text)) {
    return CANNOT_HOLD_A_LINK.test(start) || SIGNATURE_TYPE.test(type) ? "linkless" : "binary";
  }
  if (isMailbox(text)) return "mbox";
  if (isMessage(text, isSaidToBeMessage)) return "eml";
  if (/^BEGIN:V(?:CALENDAR|CARD)\s/i.test(text)) return "calendar";
  if (isSaidToBePage || HTML_START.test(text)) return "html";
  if (FLAT_DOCUMENT.test(text)) return "flat-document";
  if (SCRIPT_NAME.test(name)) return "script";
  return PROGRAM_NAME.test(name) ? "program" : "text";
}

/** A stray control character does not make a list or a log binary. Compressed data has one in every nine bytes. */
function isBinary(text: string): boolean {
  return text.includes("\0") && (text.match(CONTROLS)?.length ?? 0) > text.length / 20;
}
