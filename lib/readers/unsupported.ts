import { fileTypeFromBuffer } from "file-type";
import { type Bytes, type Context, type Entry, notRead } from "./entry";
import { peek } from "./streams";

/** Enough for every signature that is near a file's start. */
const SIGNATURE_BYTES = 4100;
/* eslint-disable no-control-regex -- Signatures are bytes. */
/** The drawings inside office files, which the library does not know. */
const METAFILE = /^(?:\xd7\xcd\xc6\x9a|[\x01\x02]\0\x09\0\0\x03|\x01\0\0\0.{36} EMF|VCLMTF)/s;
const UTF_16 = /^(?:[\t-~]\0){8}|^(?:\0[\t-~]){8}/;
/* eslint-enable no-control-regex */

/** Says what a file is, by its content, where no reader takes that kind. */
export async function reportUnsupported(bytes: Bytes, { source }: Context): Promise<Entry[]> {
  const [chunks] = await peek(bytes, SIGNATURE_BYTES, (chunk) => chunk.length);
  const head = Buffer.concat(chunks).subarray(0, SIGNATURE_BYTES);
  return [notRead(source, "unsupported-file", await describe(head))];
}

async function describe(head: Buffer): Promise<string> {
  const type = await fileTypeFromBuffer(head).catch(() => undefined);
  if (type) return `This is a .${type.ext} file (${type.mime}). That kind is not read, and may hold a link.`;
  const start = head.toString("latin1");
  if (METAFILE.test(start)) return "This is a drawing (WMF, EMF or SVM). That kind is not read, and may hold a link.";
  if (UTF_16.test(start)) return "This is text in UTF-16 without a byte-order mark. Save it as UTF-8.";
  return "This is binary data of no known kind. It is not read, and may hold a link.";
}
