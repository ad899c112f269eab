import { runInNewContext } from "node:vm";
import { decompressRTF } from "@kenjiuno/decompressrtf";
import MsgReader, { type FieldsData } from "@kenjiuno/msgreader/lib/MsgReader.js";
import { decodeBuffer } from "encoding-sniffer";
import iconv from "iconv-lite";
import { deEncapsulateSync } from "rtf-stream-parser";
import { InputError } from "../target";
import type { Message } from "./message";

/** The package is CommonJS, and bundlers and Node disagree on what its default export is. */
const Reader = (MsgReader as unknown as { default?: typeof MsgReader }).default ?? MsgReader;
const PARSE_TIMEOUT_MS = 2000;

export function parseMsg(content: Buffer): Message {
  const reader = new Reader(new Uint8Array(content).buffer);
  const fields = withDeadline(() => reader.getFileData());
  // Older Office files, and workbooks with a password, come in the same container.
  if ([fields.messageClass, fields.subject, fields.body].every((field) => field === undefined)) {
    throw new InputError(
      "unsupported-file",
      "This is an older Office file, or one with a password. Save it as .xlsx or CSV, without a password.",
    );
  }
  const attachments = (fields.attachments ?? []).map((attachment, index) => ({
    name: nameOf(attachment) ?? `attachment ${index + 1}`,
    type: attachment.attachMimeTag ?? "",
    content: () => withDeadline(() => reader.getAttachment(attachment).content),
  }));
  return { subject: fields.subject, text: fields.body, html: htmlOf(fields), attachments };
}

function nameOf({ innerMsgContent, name, fileName, fileNameShort }: FieldsData): string | undefined {
  return innerMsgContent ? `${name || "message"}.msg` : fileName || fileNameShort;
}

/** Outlook often keeps a message's HTML only inside its RTF. */
function htmlOf({ bodyHtml, html, compressedRtf }: FieldsData): string | undefined {
  if (bodyHtml) return bodyHtml;
  if (html?.length) return decodeBuffer(Buffer.from(html), { defaultEncoding: "utf-8" });
  if (!compressedRtf?.length) return undefined;
  if (Buffer.from(compressedRtf).readUInt32LE(0) > compressedRtf.length) throw new Error("its body is cut short");
  const rtf = Buffer.from(decompressRTF([...compressedRtf]));
  if (rtf.subarray(0, 256).includes("\\fromhtml")) {
    return deEncapsulateSync(rtf, { mode: "html", decode: iconv.decode, warn: () => {} }).text.toString();
  }
  // A message written as rich text keeps its links in fields.
  return [...rtf.toString("latin1").matchAll(/HYPERLINK\s+("[^"]+")/g)]
    .map(([, url]) => `<a href=${url}></a>`)
    .join("");
}

/** The parser follows the file's chains of sectors without looking for a loop, and a damaged file can have one. */
function withDeadline<T>(work: () => T): T {
  return runInNewContext("work()", { work }, { timeout: PARSE_TIMEOUT_MS });
}
