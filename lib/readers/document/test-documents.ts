// Builds the documents and pictures that the tests read.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { deflateSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import sharp from "sharp";
import { prepareZXingModule, writeBarcode } from "zxing-wasm/writer";

const writer = readFileSync(createRequire(import.meta.url).resolve("zxing-wasm/writer/zxing_writer.wasm"));
prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(writer).buffer } });

/** A byte for each square, 0 where it is dark, without a margin. */
export async function qrSquares(text: string): Promise<{ data: Uint8ClampedArray; width: number }> {
  return (await writeBarcode(text, { format: "QRCode" })).symbol;
}

export async function qrPicture(text: string, isOnNothing = false): Promise<Buffer> {
  const { image } = await writeBarcode(text, { format: "QRCode", scale: 4 });
  const picture = sharp(await image!.arrayBuffer());
  return (isOnNothing ? picture.unflatten() : picture).png().toBuffer();
}

interface PdfContent {
  lines?: string[];
  /** More for the page to draw. */
  drawing?: string;
  /** More entries of the page's dictionary, of its resources, and of the catalog. */
  page?: string;
  resources?: string;
  catalog?: string;
  /** The object `5 0 R`, a stream. */
  stream?: [dictionary: string, data: Uint8Array];
}

export function pdf({ lines = [], drawing = "", page = "", resources = "", catalog = "", stream }: PdfContent): Buffer {
  const packed = (dictionary: string, data: Uint8Array): string => {
    const bytes = deflateSync(data).toString("latin1");
    return `<<${dictionary}/Filter/FlateDecode/Length ${bytes.length}>>\nstream\n${bytes}\nendstream`;
  };
  const font =
    "/Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/F2<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>>>";
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<<${font}${resources}>>${page}>>`,
    packed("", Buffer.from(`BT /F1 9 Tf 12 TL 20 700 Td ${lines.map((line) => `(${line})'`).join(" ")} ET ${drawing}`)),
    stream ? packed(...stream) : "null",
  ];
  let file = "%PDF-1.7\n";
  const table = objects.map((object, index) => {
    const offset = file.length;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const trailer = `trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(`${file}xref\n0 6\n0000000000 65535 f \n${table.join("")}${trailer}`, "latin1");
}

export function pdfLink(url: string): string {
  return `/Annots[<</Type/Annot/Subtype/Link/Rect[0 0 99 99]/A<</S/URI/URI(${url})>>>>]`;
}

export function zip(files: Record<string, string | Uint8Array>): Buffer {
  const members = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === "string" ? strToU8(content) : content,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(members)));
}

/** An Office file whose main part is its first. */
export function officeFile(parts: Record<string, string | Uint8Array>): Buffer {
  const main = `<Relationship Id="main" Type="http://schemas.openxmlformats.org/officeDocument" Target="${Object.keys(parts)[0]}"/>`;
  return zip({ "_rels/.rels": main, ...parts });
}

export function external(url: string): string {
  return `<Relationships><Relationship Id="r1" Type="hyperlink" Target="${url}" TargetMode="External"/></Relationships>`;
}

export function invitation(...lines: string[]): string {
  const folded = lines.map((line) => line.replace(/.{30}(?=.)/g, "$&\r\n "));
  return [
    "BEGIN:VCALENDAR",
    "PRODID:-//maker.example//EN",
    "BEGIN:VEVENT",
    ...folded,
    "END:VEVENT",
    "END:VCALENDAR",
    "",
  ].join("\r\n");
}

/** winmail.dat, by [MS-OXTNEF]. Its checksums are left at zero. */
export function tnef({
  text = "",
  html = "",
  files = {},
}: {
  text?: string;
  html?: string;
  files?: Record<string, string>;
}): Buffer {
  const numbers = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
  const attribute = (level: number, id: number, ...data: Buffer[]): Buffer =>
    Buffer.concat([Buffer.of(level), numbers(id, Buffer.concat(data).length), ...data, Buffer.alloc(2)]);
  const sized = (data: Buffer): Buffer => Buffer.concat([numbers(data.length), data, Buffer.alloc(-data.length & 3)]);
  const namedTime = Buffer.concat([
    numbers(0x80010040),
    Buffer.alloc(16),
    numbers(1),
    sized(Buffer.from("x\0")),
    Buffer.alloc(8),
  ]);
  return Buffer.concat([
    Buffer.from("789f3e220100", "hex"),
    attribute(1, 0x0002800c, Buffer.from(`${text}\0`)),
    attribute(1, 0x00069003, numbers(2), namedTime, numbers(0x10130102, 1), sized(Buffer.from(html))),
    ...Object.entries(files).flatMap(([name, content]) => [
      attribute(2, 0x00069002, Buffer.alloc(14)),
      attribute(2, 0x0006800f, Buffer.from(content)),
      attribute(2, 0x00069005, numbers(1, 0x3707001f, 1), sized(Buffer.from(`${name}\0`, "utf16le"))),
    ]),
  ]);
}
