import type { Part } from "../entry";
import type { ParsedMail } from "./message";
import { htmlOf } from "./outlook-msg";

/** The low half of an attribute's id, from [MS-OXTNEF]. */
const ATTRIBUTE = {
  subject: 0x8004,
  body: 0x800c,
  attachmentData: 0x800f,
  attachmentTitle: 0x8010,
  attachmentStart: 0x9002,
  messageProperties: 0x9003,
  attachmentProperties: 0x9005,
};
const PROPERTY = { subject: 0x0037, body: 0x1000, rtf: 0x1009, html: 0x1013, data: 0x3701, fileName: 0x3707 };
const TYPE = { object: 0x0d, string: 0x1e, unicode: 0x1f, binary: 0x102 };
const IS_A_LIST = 0x1000;
const FIRST_NAMED_PROPERTY = 0x8000;
/** The types that are longer than the four bytes to which any other is padded. */
const FIXED_BYTES: Record<number, number> = { 0x05: 8, 0x06: 8, 0x07: 8, 0x14: 8, 0x40: 8, 0x48: 16 };
const GUID_BYTES = 16;
const HEADER_BYTES = 6;
/** Its level, id, length and checksum. */
const SHORTEST_ATTRIBUTE = 11;

/** Reads winmail.dat, in which Outlook packs a message's rich body and its attachments. */
export function parseTnef(content: Buffer): ParsedMail {
  const attachments: Part[] = [];
  const message: ParsedMail = { envelope: { headers: [] }, attachments };
  const addText = (text?: Buffer): void => void (message.text = `${message.text ?? ""}\n${textIn(text)}`);
  const attach = (name: string, data?: Buffer): void => {
    const attachment = attachments.at(-1) ?? attachments[attachments.push(emptyAttachment(1)) - 1];
    if (name) attachment.name = name;
    if (data) attachment.content = () => data;
  };

  const cursor = new Cursor(content.subarray(HEADER_BYTES));
  try {
    while (cursor.left >= SHORTEST_ATTRIBUTE) {
      const id = cursor.take(5).readUInt16LE(1);
      const data = cursor.take(cursor.number());
      cursor.take(2);
      if (id === ATTRIBUTE.subject || id === ATTRIBUTE.body) addText(data);
      else if (id === ATTRIBUTE.attachmentStart) attachments.push(emptyAttachment(attachments.length + 1));
      else if (id === ATTRIBUTE.attachmentTitle) attach(textIn(data));
      else if (id === ATTRIBUTE.attachmentData) attach("", data);
      else if (id === ATTRIBUTE.attachmentProperties) {
        const properties = propertiesIn(data);
        attach(textIn(properties.get(PROPERTY.fileName)), properties.get(PROPERTY.data));
      } else if (id === ATTRIBUTE.messageProperties) {
        const properties = propertiesIn(data);
        for (const property of [PROPERTY.subject, PROPERTY.body]) addText(properties.get(property));
        message.html = htmlOf(properties.get(PROPERTY.html), properties.get(PROPERTY.rtf));
      }
    }
    if (textIn(cursor.take(cursor.left)).trim()) throw new Error("it is cut short");
  } catch (fault) {
    message.fault = fault;
  }
  return message;
}

function emptyAttachment(number: number): Part {
  return { name: `attachment ${number}`, content: () => new Uint8Array() };
}

function textIn(bytes?: Buffer): string {
  return bytes?.toString().replaceAll("\0", "") ?? "";
}

/** The MAPI properties that are text or bytes, by their id. Text is turned into UTF-8. */
function propertiesIn(data: Buffer): Map<number, Buffer> {
  const properties = new Map<number, Buffer>();
  const cursor = new Cursor(data);
  for (let count = cursor.number(); count > 0; count--) {
    const tag = cursor.take(4);
    const [id, type, isList] = [tag.readUInt16LE(2), tag.readUInt16LE(0) & ~IS_A_LIST, tag.readUInt16LE(0) & IS_A_LIST];
    if (id >= FIRST_NAMED_PROPERTY) {
      cursor.take(GUID_BYTES);
      const isNamedByText = cursor.number() === 1;
      cursor.takePadded(isNamedByText ? cursor.number() : 4);
    }
    const hasLength = Object.values(TYPE).includes(type);
    for (let values = isList || hasLength ? cursor.number() : 1; values > 0; values--) {
      const value = cursor.takePadded(hasLength ? cursor.number() : (FIXED_BYTES[type] ?? 4));
      if (type === TYPE.unicode) properties.set(id, Buffer.from(value.toString("utf16le")));
      // An attached message stands after the id of its interface.
      else if (hasLength) properties.set(id, value.subarray(type === TYPE.object ? GUID_BYTES : 0));
    }
  }
  return properties;
}

class Cursor {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  get left(): number {
    return this.bytes.length - this.at;
  }

  take(length: number): Buffer {
    if (length > this.left) throw new Error("it is cut short");
    return this.bytes.subarray(this.at, (this.at += length));
  }

  takePadded(length: number): Buffer {
    return this.take(length + (-length & 3)).subarray(0, length);
  }

  number(): number {
    return this.take(4).readUInt32LE();
  }
}
