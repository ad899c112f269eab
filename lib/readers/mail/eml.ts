import { parseMime } from "./long-parts";
import type { Header } from "../../core/document";
import { InputError } from "../../core/input/target";
import type { Bytes } from "../entry";
import { checkDocumentSize, checkNesting, inMebibytes, MAX_DOCUMENT_BYTES, MIME_LIMITS } from "../limits";
import { isCutShort, outsideParts } from "./body-ends";
import type { ParsedMail } from "./message";
import { signedContent } from "./smime";

const HEADER_START = String.raw`[\w.-]+:(?!\/\/)`;
/** Mailman's archives write `ann at example.org`, with the word in the list's language. */
const PIPERMAIL_SENDER = String.raw`\S{1,64} [^\n ]{1,12} \S{1,255} +\w{3} \w{3} [ \d]\d [\d:]{8} \d{4} {0,20}`;
const PIPERMAIL_FROM = /^(From: *)([^\s@<]+) [^\s@]{1,12} ([\w.-]+\.\w+) \((.*)\)(?=\r?$)/im;
/** A mailbox has one before each message: `From `, mostly with a sender and a date. A body's own "From here…" is none. */
const SEPARATOR = String.raw`From (?:\S{0,320} *|\S{1,320} +\w{3},? [^\n]{10,50}|${PIPERMAIL_SENDER})\r?\n(?=${HEADER_START})`;
const FIRST_SEPARATOR = new RegExp(`^${SEPARATOR}`);
const NEXT_SEPARATOR = new RegExp(String.raw`(?<=\n)${SEPARATOR}`);
const LONGEST_SEPARATOR = 1024;

const HEADER = new RegExp(String.raw`^${HEADER_START}|^[ \t]`);
const FIRST_HEADER = new RegExp(`^${HEADER_START}`);
/** What a program, or a person who pasted it, may have left above a message. */
const STRAY_LINES = new RegExp(String.raw`^\s*(?:(?!${HEADER_START})[^\n]+\n\s*){0,3}`);
/** The body of a signed message, which Outlook keeps as an attachment, has only its type. */
const OF_A_MESSAGE = /^(?:from:|subject:|content-type: *multipart\/)/im;
const WRITTEN_BY_A_MAILER = /^(?:mime-version|content-type|received|message-id|return-path):/im;
const ANY_OF_A_MESSAGE = /^(?:from|to|date|subject|content-[\w-]+|received|mime-version|message-id):/im;
const SNIFFED_HEADERS = 64 * 1024;
const CUT_SHORT = "The message is cut short, so its end was not read.";

export const TOO_MANY_PARTS = "too-many-parts";
/** By the parser's codes. */
const PAST_A_LIMIT: Record<string, string> = {
  EMAXPARTCOUNT: `The message has over ${MIME_LIMITS.maxPartCount.toLocaleString("en")} parts.`,
  EMAXNESTINGDEPTH: `The message's parts are nested over ${MIME_LIMITS.maxNestingDepth} deep.`,
  EMAXHEADERSIZE: `The headers of the message and its parts are over ${inMebibytes(MIME_LIMITS.maxHeadersSize)}.`,
};

export function isMailbox(start: string): boolean {
  return FIRST_SEPARATOR.test(withLineFeeds(start)) && isMessage(start, true);
}

/** Whether text starts with a header, and has one of a message's before its first gap, or no gap in all that is sniffed. */
export function startsWithHeaders(start: string): boolean {
  const gap = start.search(/\n\r?\n/);
  const isPadded = gap < 0 && start.length > SNIFFED_HEADERS / 4;
  return FIRST_HEADER.test(start) && (isPadded || ANY_OF_A_MESSAGE.test(gap < 0 ? start : start.slice(0, gap)));
}

/** Whether text starts with a message's headers. The "From:" and "Sent:" of a pasted one leave it prose. */
export function isMessage(start: string, isSaidToBe: boolean): boolean {
  const { headers } = split(start);
  if (isSaidToBe) return ANY_OF_A_MESSAGE.test(headers);
  const lines = headers.split("\n");
  const areHeaders = lines.filter((line) => HEADER.test(line)).length >= lines.length * 0.7;
  return areHeaders && OF_A_MESSAGE.test(headers) && WRITTEN_BY_A_MAILER.test(headers);
}

/** The messages of a mailbox of any size, one at a time. One that is too large throws only when it is asked for. */
export async function* splitMailbox(bytes: Bytes): AsyncGenerator<() => Promise<Buffer>> {
  let held: string[] = [];
  let length = 0;
  let pending = "";
  let hasLineFeeds = false;
  const hold = (text: string): void => void ((length += text.length) <= MAX_DOCUMENT_BYTES && held.push(text));
  function take(): () => Promise<Buffer> {
    const [text, size] = [held.join(""), length];
    [held, length] = [[], 0];
    return async () => (checkDocumentSize(size), Buffer.from(text, "latin1"));
  }

  for await (const chunk of bytes) {
    // Latin-1 keeps every byte as it is.
    const text = Buffer.from(chunk).toString("latin1");
    hasLineFeeds ||= text.includes("\n");
    const [first, ...others] = (pending + (hasLineFeeds ? text : withLineFeeds(text))).split(NEXT_SEPARATOR);
    pending = first;
    for (const next of others) {
      hold(pending);
      // Blank lines may stand before the first.
      if (/[^\s\xef\xbb\xbf]/.test(held.join(""))) yield take();
      pending = next;
    }
    // The next separator may have begun.
    hold(pending.slice(0, -LONGEST_SEPARATOR));
    pending = pending.slice(-LONGEST_SEPARATOR);
  }
  hold(pending);
  yield take();
}

/** `isRecoded` says that all of it was turned into UTF-8, whatever character sets its headers name. */
export async function parseEml(content: Buffer, { isRecoded = false, depth = 0 } = {}): Promise<ParsedMail> {
  const raw = content.toString("latin1").replace(/^\xEF\xBB\xBF/, "");
  const { stray, headers: written, body } = split(isRecoded ? withUtf8Declared(raw) : raw);
  const headers = written.replace(PIPERMAIL_FROM, "$1$4 <$2@$3>");
  // The body is not joined as text first, which would hold one more copy of it.
  const tidied = new Uint8Array(headers.length + 2 + body.length).buffer;
  Buffer.from(tidied).write(body, Buffer.from(tidied).write(`${headers}\n\n`, "latin1"), "latin1");
  const email = await parseMime(tidied).catch((error) => {
    throw error.code in PAST_A_LIMIT ? new InputError(TOO_MANY_PARTS, PAST_A_LIMIT[error.code]) : error;
  });
  const attachments = email.attachments.map(({ filename, mimeType, content }, index) => ({
    name: filename || `attachment ${index + 1}${mimeType === "message/rfc822" ? ".eml" : ""}`,
    type: mimeType,
    content: () => new Uint8Array(content as ArrayBuffer),
  }));
  const envelope = {
    headers: email.headers.map(({ key, value }): Header => [key, value]),
    subject: email.subject,
    date: email.date,
  };
  const message: ParsedMail = { envelope, text: email.text, moreText: email.moreText, html: email.html, attachments };

  // What the parser passes over, a mail program may still show.
  const isEmpty = !email.text && !email.html && attachments.length === 0;
  const header = (name: string): string => email.headers.find(({ key }) => key === name)?.value ?? "";
  const outside = outsideParts(body, header("content-type"));
  const brokenHeaders = headers.split("\n").filter((line) => !HEADER.test(line));
  const loose = [stray.replace(/^\s*From \S*.*/, ""), ...brokenHeaders, outside].join("\n");
  message.loose = Buffer.from(loose, "latin1").toString();
  if (isEmpty && outside === body && body.trim()) message.fault = new Error("its parts are not where its header says");
  else if (isCutShort(body, header, email.html)) message.fault = new InputError("unreadable-file", CUT_SHORT);

  const signed = /^\s*application\/(?:x-)?pkcs7-mime/i.test(header("content-type")) && signedBody(attachments[0]);
  if (!signed) return message;
  checkNesting(depth + 1);
  const inner = await parseEml(signed, { depth: depth + 1 });
  const subject = [envelope.subject, inner.envelope.subject].filter((each, at, all) => all.indexOf(each) === at);
  return { ...inner, envelope: { ...envelope, subject: subject.join(" ").trim() }, loose: message.loose + inner.loose };
}

/** The body of an opaque signed message is the message's own. Anything else stays an attachment, and is reported as one. */
function signedBody(attachment?: { content(): Uint8Array }): Buffer | undefined {
  try {
    const content = attachment && signedContent(attachment.content());
    return content && isMessage(content.toString("latin1", 0, SNIFFED_HEADERS), true) ? content : undefined;
  } catch {
    return undefined;
  }
}

/** Only a part in base64 or quoted-printable has kept its own bytes. */
function withUtf8Declared(raw: string): string {
  const isEncoded = /^content-transfer-encoding:\s*(?:base64|quoted-printable)/im;
  const declare = (block: string): string =>
    /^content-type:/im.test(block) && !isEncoded.test(block)
      ? block.replace(/charset="?[\w-]+"?/i, "charset=utf-8")
      : block;
  return raw
    .split(/(\n\r?\n)/)
    .map(declare)
    .join("");
}

/** Mail from an old Mac ends its lines in a return alone. */
function withLineFeeds(text: string): string {
  return text.includes("\n") ? text : text.replaceAll("\r", "\n");
}

function split(raw: string): Record<"stray" | "headers" | "body", string> {
  const text = withLineFeeds(raw);
  const [stray] = STRAY_LINES.exec(text)!;
  const rest = text.slice(stray.length);
  const gap = /\r?\n\r?\n/.exec(rest);
  return { stray, headers: rest.slice(0, gap?.index), body: gap ? rest.slice(gap.index + gap[0].length) : "" };
}
