import { decompressRTF } from "@kenjiuno/decompressrtf";
import type { FieldsData } from "@kenjiuno/msgreader";
import { decodeBuffer } from "encoding-sniffer";
import iconv from "iconv-lite";
import { deEncapsulateSync } from "rtf-stream-parser";
import { InputError } from "../target";
import type { Message } from "./message";
import { openMsg } from "./msg-reader";

export function parseMsg(content: Buffer): Message {
  const reader = openMsg(content);
  const fields = reader.getFileData();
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
    content: () => reader.getAttachment(attachment).content,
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
