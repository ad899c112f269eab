import iconv from "iconv-lite";
import PostalMime, { type Email } from "postal-mime";
import { MIME_LIMITS } from "../limits";

/** The parser holds some ten copies of a part, so a longer one is decoded a slice at a time. */
export const LONG_PART_BYTES = 2 * 1024 * 1024;
/** It also decodes base64 at a tenth of Node's speed, so it is spared a file of this size. */
const LONG_FILE_BYTES = 8 * 1024;
/** Without these, no boundary that only the parser knows can lie in a part. */
const NOT_BASE64 = /[^a-z\d+/=\r\n]/i;
/** Node would stop there, and mail programs go on. */
const PADDED_INSIDE = /=[\r\n]*[^=\r\n]/;
const MAX_HEADER_BYTES = 64 * 1024;
const BOUNDARY = /^content-type:\s*multipart\/(?:.|\r?\n[ \t])*?boundary\s*=\s*(?:"([^"]+)"|([^\s;]+))/im;
const MAX_DELIMITER_BYTES = 1000;
const MARK_LENGTH = 36;
const OPTIONS = { forceRfc822Attachments: true, ...MIME_LIMITS };

interface MimePart {
  headers: string;
  /** Where its body lies in the message. */
  start: number;
  end: number;
}

/** As the parser gives it, except that `text` has only the start of a long text, and `moreText` all of it in pieces. */
export async function parseMime(raw: ArrayBuffer): Promise<Email & { moreText?: () => AsyncIterable<string> }> {
  const message = Buffer.from(raw);
  const texts: (() => AsyncGenerator<string>)[] = [];
  /** By the mark that the parser is given in the place of each. */
  const files = new Map<string, Uint8Array>();
  const kept: Buffer[] = [];
  let [html, keptTo] = ["", 0];
  for (const { headers, start, end } of partsOf(message, partsToLookAt(message))) {
    const isLong = end - start > LONG_PART_BYTES;
    const mayBeFile = (): boolean =>
      /base64/i.test(headers) && !NOT_BASE64.test(message.toString("latin1", start, end));
    const part = (isLong || (end - start > LONG_FILE_BYTES && mayBeFile())) && (await kindOf(headers));
    if (!part || (!isLong && part.kind !== "file")) continue;
    const slices = (): AsyncGenerator<Buffer> => decoded(message.subarray(start, end), part.encoding);
    kept.push(message.subarray(keptTo, start));
    keptTo = end;
    if (part.kind === "text") texts.push(() => piecesOf(slices(), part.charset));
    else if (part.kind === "html") for await (const piece of piecesOf(slices(), part.charset)) html += piece;
    else {
      const mark = crypto.randomUUID();
      files.set(mark, await joined(slices(), end - start));
      kept.push(Buffer.from(btoa(mark)));
    }
  }
  if (keptTo === 0) return PostalMime.parse(raw, OPTIONS);

  const email = await PostalMime.parse(Buffer.concat([...kept, message.subarray(keptTo)]), OPTIONS);
  const attachments = email.attachments.map((attachment) => {
    const mark = Buffer.from(attachment.content as ArrayBuffer).toString("latin1", 0, MARK_LENGTH);
    const content = files.get(mark) ?? attachment.content;
    files.delete(mark);
    return { ...attachment, content };
  });
  if (files.size > 0 && message.length <= LONG_PART_BYTES) return PostalMime.parse(raw, OPTIONS);
  if (files.size > 0) throw new Error("its parts are not where its header says");
  async function* moreText(): AsyncGenerator<string> {
    for (const pieces of texts) yield* pieces();
  }
  const start = (await moreText().next()).value ?? "";
  return { ...email, attachments, html: html + (email.html ?? ""), text: start + (email.text ?? ""), moreText };
}

/** In a short message it is only for speed, which a message of countless parts would lose. */
function partsToLookAt(message: Buffer): number {
  // What follows a closing delimiter counts here too. The parser refuses a message with more.
  if (message.length > LONG_PART_BYTES) return 2 * MIME_LIMITS.maxPartCount;
  return message.length > LONG_FILE_BYTES && message.includes("base64") ? 50 : 0;
}

function* partsOf(message: Buffer, most: number): Generator<MimePart> {
  const delimiters = new Set<string>();
  const isDelimiter = (at: number): boolean =>
    delimiters.has(
      message
        .toString("latin1", at, Math.min(message.indexOf("\n", at) + 1 || Infinity, at + MAX_DELIMITER_BYTES))
        .trimEnd(),
    );
  for (let at = 0; at < message.length && most-- > 0;) {
    const [headers] = /^(?:[^\r\n].*\r?\n)*\r?\n/.exec(message.toString("latin1", at, at + MAX_HEADER_BYTES)) ?? [""];
    const [, inQuotes, bare] = BOUNDARY.exec(headers) ?? [];
    const boundary = (inQuotes ?? bare)?.trimEnd();
    if (boundary) delimiters.add(`--${boundary}`).add(`--${boundary}--`);
    const start = at + headers.length;
    let end = message.indexOf("\n--", Math.max(at, start - 1));
    while (end >= 0 && !isDelimiter(end + 1)) end = message.indexOf("\n--", end + 1);
    if (headers) yield { headers, start, end: end < 0 ? message.length : end };
    at = (end >= 0 && message.indexOf("\n", end + 1) + 1) || message.length;
  }
}

interface Kind {
  kind: "text" | "html" | "file";
  encoding: string;
  charset: string;
}

/** The parser is asked what it takes a part for. Lines that are to be joined, and rare encodings, are left to it. */
async function kindOf(headers: string): Promise<Kind | undefined> {
  const sample = await PostalMime.parse(Buffer.from(`${headers}QUFB`, "latin1"), OPTIONS);
  const header = (name: string): string => sample.headers.find(({ key }) => key === name)?.value ?? "";
  const [type, encoding] = [header("content-type"), header("content-transfer-encoding")];
  const isInBase64 = (sample.attachments[0]?.content as ArrayBuffer | undefined)?.byteLength === 3;
  if (isInBase64) return { kind: "file", encoding, charset: "" };
  if (!(sample.text ?? sample.html) || /delsp\W+yes/i.test(type)) return undefined;
  try {
    const charset = new TextDecoder(/charset\W+([\w-]+)/i.exec(type)?.[1]).encoding;
    return iconv.encodingExists(charset) ? { kind: sample.text ? "text" : "html", encoding, charset } : undefined;
  } catch {
    return undefined;
  }
}

async function* decoded(body: Buffer, encoding: string): AsyncGenerator<Buffer> {
  const headers = `Content-Type: application/octet-stream\nContent-Transfer-Encoding: ${encoding}\n\n`;
  let rest = "";
  for (let at = 0, end; at < body.length; at = end) {
    end = body.indexOf("\n", at + LONG_PART_BYTES) + 1 || body.length;
    let slice = rest + body.toString("latin1", at, end);
    if (/base64/i.test(encoding) && end < body.length) {
      // Four signs are three bytes, and a line may end among them.
      const signs = slice.replace(/[^a-z\d+/=]/gi, "");
      const whole = signs.length - ((signs.length - signs.lastIndexOf("=") - 1) % 4);
      [slice, rest] = [signs.slice(0, whole), signs.slice(whole)];
    }
    if (/^base64$/i.test(encoding) && !NOT_BASE64.test(slice) && !PADDED_INSIDE.test(slice)) {
      yield Buffer.from(slice, "base64");
      continue;
    }
    const { attachments } = await PostalMime.parse(Buffer.from(headers + slice, "latin1"));
    for (const { content } of attachments) yield Buffer.from(content as ArrayBuffer);
  }
}

/** Pages that stay empty take no memory. */
async function joined(slices: AsyncIterable<Buffer>, maxLength: number): Promise<Buffer> {
  const content = Buffer.allocUnsafeSlow(maxLength);
  let length = 0;
  for await (const slice of slices) length += slice.copy(content, length);
  return content.subarray(0, length);
}

/** Each piece ends between words, so that no link is cut. */
async function* piecesOf(slices: AsyncIterable<Buffer>, charset: string): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(charset);
  let rest = "";
  for await (const slice of slices) {
    const text = rest + decoder.write(slice);
    const cut = text.lastIndexOf("\n") + 1 || text.lastIndexOf(" ") + 1;
    rest = text.slice(cut);
    if (cut > 0) yield text.slice(0, cut).replaceAll("\r\n", "\n");
  }
  yield `${rest}\n`;
}
