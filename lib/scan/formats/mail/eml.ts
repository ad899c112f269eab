import PostalMime from "postal-mime";
import type { Message } from "./message";

/** An mbox file puts such a line before each of its messages. */
const MBOX_SEPARATOR = /^From \S+ +\w{3} \w{3} [^\n]{10,40}\n/m;
const HEADER = /^[\w-]+:|^[ \t]/;
/** The body of a signed message, which Outlook keeps as an attachment, has only its type. */
const OF_A_MESSAGE = /^(?:from:|subject:|content-type: *multipart\/)/im;
const WRITTEN_BY_A_MAILER = /^(?:mime-version|content-type|received|message-id|return-path):/im;

/** Whether text starts with a real message's headers. The "From:" and "Sent:" of a pasted one leave it prose. */
export function isEml(start: string): boolean {
  const [headers] = start.replace(MBOX_SEPARATOR, "").split(/\r?\n\r?\n/, 1);
  // The last line may be cut short.
  const lines = headers.split("\n").slice(0, -1);
  return lines.every((line) => HEADER.test(line)) && OF_A_MESSAGE.test(headers) && WRITTEN_BY_A_MAILER.test(headers);
}

export async function* parseEml(content: Buffer): AsyncGenerator<Message> {
  // Latin-1 keeps every byte as it is.
  const raw = content
    .toString("latin1")
    .replace(/^\xEF\xBB\xBF/, "")
    .trimStart();
  for (const message of raw.startsWith("From ") ? raw.split(MBOX_SEPARATOR).filter(Boolean) : [raw]) {
    const email = await PostalMime.parse(Buffer.from(message, "latin1"), { forceRfc822Attachments: true });
    const attachments = email.attachments.map(({ filename, mimeType, content }, index) => ({
      name: filename || `attachment ${index + 1}${mimeType === "message/rfc822" ? ".eml" : ""}`,
      type: mimeType,
      content: () => new Uint8Array(content as ArrayBuffer),
    }));
    yield { subject: email.subject, text: email.text, html: email.html, attachments };
  }
}
