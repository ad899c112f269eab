import { decompressRTF } from "@kenjiuno/decompressrtf";
import type { FieldsData } from "@kenjiuno/msgreader";
import exported from "@kenjiuno/msgreader/lib/MsgReader.js";
import { decodeBuffer } from "encoding-sniffer";
import { escapeAttribute } from "entities";
import iconv from "iconv-lite";
import { deEncapsulateSync } from "rtf-stream-parser";
import { InputError } from "../../core/input/target";
import { linksInRtf } from "../document/rtf";
import { parseEml } from "./eml";
import type { ParsedMail } from "./message";

export async function parseMsg(content: Buffer): Promise<ParsedMail> {
  const reader = openMsg(content);
  const fields = reader.getFileData();
  // Older Office files, and newer ones with a password, come in the same container.
  if ([fields.messageClass, fields.subject, fields.body].every((field) => field === undefined)) {
    throw new InputError(
      "unsupported-file",
      "This is an older Office file, or one with a password. Save it as .xlsx, .docx or .pptx, without a password.",
    );
  }
  const attachments = (fields.attachments ?? []).map((attachment, index) => ({
    name: nameOf(attachment) ?? `attachment ${index + 1}`,
    type: attachment.attachMimeTag,
    content: () => reader.getAttachment(attachment).content,
  }));
  // A message that came from outside keeps the headers that it came with.
  const { envelope } = await parseEml(Buffer.from(fields.headers ?? ""));
  const from = [fields.senderSmtpAddress, fields.senderEmail].find((address) => address?.includes("@"));
  if (from && !envelope.headers.some(([name]) => name === "from")) {
    envelope.headers.push(["from", `${JSON.stringify(fields.senderName ?? "")} <${from}>`]);
  }
  envelope.subject = fields.subject;
  envelope.date ??= fields.clientSubmitTime;
  return {
    envelope,
    text: fields.body,
    html: fields.bodyHtml || htmlOf(fields.html, fields.compressedRtf),
    attachments,
  };
}

function nameOf({ innerMsgContent, name, fileName, fileNameShort }: FieldsData): string | undefined {
  return innerMsgContent ? `${name || "message"}.msg` : fileName || fileNameShort;
}

/** Outlook often keeps a message's HTML only inside its RTF. */
export function htmlOf(html?: Uint8Array, compressedRtf?: Uint8Array): string | undefined {
  if (html?.length) return decodeBuffer(Buffer.from(html), { defaultEncoding: "utf-8" });
  if (!compressedRtf?.length) return undefined;
  if (Buffer.from(compressedRtf).readUInt32LE(0) > compressedRtf.length) throw new Error("its body is cut short");
  const rtf = Buffer.from(decompressRTF([...compressedRtf]));
  if (rtf.subarray(0, 256).includes("\\fromhtml")) {
    return deEncapsulateSync(rtf, { mode: "html", decode: iconv.decode, warn: () => {} }).text.toString();
  }
  return linksInRtf(rtf)
    .map((url) => `<a href="${escapeAttribute(url)}"></a>`)
    .join("");
}

/** The package is CommonJS, and bundlers and Node disagree on what its default export is. */
const MsgReader = (exported as unknown as { default?: typeof exported }).default ?? exported;
/** A sound file takes one step for a sector of 64 bytes or more, and three for a folder entry of 128. */
const BYTES_PER_STEP = 16;

/**
 * The library follows a file's chains of sectors and its tree of folders without looking for a loop, so a damaged
 * file would fill the memory. It has no hook for that, so its steps are counted inside it, and its version is pinned.
 */
export function openMsg(content: Buffer): exported {
  const reader = new MsgReader(new Uint8Array(content).buffer);
  const file = reader["reader"];
  const nextSector = file.getNextBlockInner.bind(file);
  const walkFolders = file.createPropertyHierarchy.bind(file);
  let stepsLeft = content.length / BYTES_PER_STEP;

  function step<T>(result: T): T {
    if (--stepsLeft < 0) throw new Error("it is damaged");
    return result;
  }
  file.getNextBlockInner = (...at: unknown[]) => step(nextSector(...at));
  file.createPropertyHierarchy = (entries: object, folder: unknown) => {
    // The library calls itself for each subfolder, by then with the entries that count their own reads.
    file.createPropertyHierarchy = walkFolders;
    walkFolders(new Proxy(entries, { get: (all, index) => step(Reflect.get(all, index)) }), folder);
  };
  return reader;
}
