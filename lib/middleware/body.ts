import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { isSerialised, UNREADABLE } from "../core/features/request/packed";
import { MAX_BODY_BYTES, type RequestHeaders } from "../core/input/target";
import { boundaryOf, withoutFiles } from "./multipart";

export type UnreadBody = "file" | "body-too-long" | "body-encoding" | "body-unreadable";

export interface Body {
  /** What can be judged of it. */
  text: string;
  unread: UnreadBody[];
}

const UNPACK = new Map([
  ["gzip", promisify(unzip)],
  ["deflate", promisify(unzip)],
  ["br", promisify(brotliDecompress)],
]);
/** One that spells ASCII otherwise, as UTF-16 does. Some parsers obey it and some do not, so no one reading is safe. */
const FOREIGN_CHARSET =
  /charset\s*=(?!\s*"?(?:utf-?8|(?:us-)?ascii|iso-?8859|latin|windows-125|gb|big5|shift.jis|euc))/i;
const FOREIGN_SECTION = new RegExp(`^content-type:.{0,200}${FOREIGN_CHARSET.source}`, "im");

const PARSED_TYPE = /urlencoded|multipart|json|[/+]xml\b|text\//i;
/** Some parsers ignore the type, and whatever follows the fields. */
const STARTS_AS_FIELDS = /^[\s\ufeff]*(?:[[{<]|[\w.%[\]-]+=)/;

/** Reads a body as the app's parser would, and says what is left unread. Only an upload may pass 256 KiB. */
export async function readBody(
  peek: (limit: number) => Promise<Buffer>,
  headers: RequestHeaders,
  maxUploadBytes: number,
): Promise<Body> {
  const { "content-type": type = "", "content-encoding": encoding = "identity", "content-length": length } = headers;
  const boundary = boundaryOf(type);
  const limit = boundary ? maxUploadBytes : MAX_BODY_BYTES;
  const sent = await peek(limit).catch(() => null);
  // Next.js hands a proxy only the start of a long body.
  if (!sent || sent.length < Math.min(Number(length), limit)) return { text: "", unread: ["body-unreadable"] };
  if (sent.length === 0) return { text: "", unread: [] };
  if (encoding === "identity" && isFile(sent, type)) return { text: "", unread: ["file"] };
  if (FOREIGN_CHARSET.test(type)) return { text: "", unread: ["body-encoding"] };

  const bytes = await unpacked(sent, encoding.toLowerCase(), limit);
  if (typeof bytes === "string") return { text: "", unread: [sent.length > limit ? "body-too-long" : bytes] };
  const fields = boundary ? withoutFiles(bytes, boundary) : bytes;
  const whole = new TextDecoder().decode(fields.subarray(0, MAX_BODY_BYTES));
  const text = cutToLimit(whole);

  const unread: UnreadBody[] = [];
  if (fields.length < bytes.length) unread.push("file");
  if (bytes.length > limit || fields.length > MAX_BODY_BYTES || text !== whole) unread.push("body-too-long");
  if (boundary && FOREIGN_SECTION.test(text)) unread.push("body-encoding");
  return { text, unread };
}

/** A raw upload: no parser takes its type for fields, and its bytes are no text. A serialised object is a request. */
function isFile(bytes: Buffer, type: string): boolean {
  if (PARSED_TYPE.test(type) || isSerialised(bytes)) return false;
  const text = bytes.toString();
  const unreadable = text.length - text.replace(UNREADABLE, "").length;
  return !STARTS_AS_FIELDS.test(text) && unreadable >= Math.max(16, text.length / 20);
}

async function unpacked(bytes: Buffer, encoding: string, limit: number): Promise<Buffer | UnreadBody> {
  if (encoding === "identity") return bytes;
  try {
    return (await UNPACK.get(encoding)?.(bytes, { maxOutputLength: limit })) ?? "body-encoding";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE" ? "body-too-long" : "body-encoding";
  }
}

/** Decoding may have made it longer: a byte that is no UTF-8 becomes three. */
function cutToLimit(text: string): string {
  if (Buffer.byteLength(text) <= MAX_BODY_BYTES) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(MAX_BODY_BYTES)).read);
}
