import type { Message } from "../../core/document";
import type { ClassifyOptions } from "../../core/verdict/classify-urls";
import type { Detectors } from "../../core/verdict/judge-document";
import { judgePaste } from "../../core/verdict/paste/judge-paste";
import { type Paste, readPaste } from "../../core/verdict/paste/read-paste";
import { classifyMessage, type MessageResult } from "../../core/verdict/reply";
import { readOneMessage } from "../../readers/mail/one-message";
import { readPastedText } from "../../readers/pasted-text";
import { textOf } from "../../readers/streams";

/** What is answered in one reply. */
export interface Whole extends ClassifyOptions {
  kind: "message" | "paste";
  content: Uint8Array;
}

export async function readWhole({ kind, content }: Whole): Promise<Paste> {
  if (kind === "message") return { items: [await readOneMessage(content)] };
  return readPaste(textOf(Buffer.from(content)), readPastedText);
}

export function judgeWhole({ kind, explain }: Whole, read: Paste, detectors: Detectors): Promise<MessageResult> {
  if (kind === "message") return classifyMessage(read.items[0] as Message, detectors);
  return judgePaste(read, detectors, { explain });
}
