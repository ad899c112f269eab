import { createReadStream, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createGunzip } from "node:zlib";
import { fileTypeFromBuffer } from "file-type";
import { splitMailbox } from "../../lib/readers/mail/eml";
import { through } from "../../lib/readers/streams";
import { shuffled } from "./url-supply";

const ATTACHED_TO_ONE_IN = 10;
const BOUNDARY = "=_with-an-attachment";

export interface Attachment {
  name: string;
  type: string;
  content: Buffer;
}

/** The PDFs and pictures of a folder. */
export async function readAttachments(folder: string): Promise<Attachment[]> {
  const attachments: Attachment[] = [];
  for (const name of shuffled(readdirSync(folder))) {
    const content = readFileSync(join(folder, name));
    const type = (await fileTypeFromBuffer(content))?.mime ?? "";
    if (/^image\/|\/pdf$/.test(type)) attachments.push({ name, type, content });
  }
  if (attachments.length === 0) throw new Error(`${folder} holds no PDF and no picture.`);
  return attachments;
}

/** Collections of mail have mostly lost their attachments, so one message in ten is given one. */
export async function readMails(paths: string[], attachments: Attachment[]): Promise<Buffer[]> {
  const mails: string[] = [];
  for (const path of paths) {
    const saved = createReadStream(path);
    for await (const content of splitMailbox(path.endsWith(".gz") ? through(saved, createGunzip()) : saved)) {
      mails.push((await content()).toString("latin1"));
    }
  }
  return shuffled(mails).map((mail, index) => {
    const attachment = attachments[(index / ATTACHED_TO_ONE_IN) % attachments.length];
    return Buffer.from(attachment ? withAttachment(mail, attachment, index) : mail, "latin1");
  });
}

/** A number after its end makes each file a new one, so that none is answered from memory. */
function withAttachment(mail: string, { name, type, content }: Attachment, number: number): string {
  const file = Buffer.concat([content, Buffer.from(`\n${number}`)]);
  const [, head = mail, body = ""] = /^(.*?)\r?\n\r?\n(.*)$/s.exec(mail) ?? [];
  const headers = head.split(/\r?\n(?![ \t])/);
  const isOfBody = (header: string): boolean => /^content-/i.test(header);
  return [
    ...headers.filter((header) => !isOfBody(header)),
    `Content-Type: multipart/mixed; boundary="${BOUNDARY}"\n\n--${BOUNDARY}`,
    ...headers.filter(isOfBody),
    `\n${body}\n--${BOUNDARY}\nContent-Type: ${type}\nContent-Transfer-Encoding: base64`,
    `Content-Disposition: attachment; filename="${name}"\n`,
    `${file.toString("base64").replace(/.{76}/g, "$&\n")}\n--${BOUNDARY}--\n`,
  ].join("\n");
}
