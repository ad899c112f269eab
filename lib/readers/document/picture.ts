import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { constants, inflateSync } from "node:zlib";
import type { readBarcodes } from "zxing-wasm/reader";
import type { Source } from "../../core/document";
import { type Context, type Entry, found, notRead } from "../entry";
import { findLinks } from "../../core/input/prose/find-links";

/** Four bytes to a pixel. */
export interface Pixels {
  data: Uint8ClampedArray;
  width: number;
  height: number;
}

/** The block that makes a GIF loop, or the second that times a frame. And the chunk that animates a PNG. */
// eslint-disable-next-line no-control-regex
const ANIMATED = /^GIF.*?(?:NETSCAPE2\.0|\0\x21\xf9\x04.{4}\0\x2c.*\0\x21\xf9\x04.{4}\0\x2c)|^.PNG.{33,200}acTL/s;

/** The links in the QR codes of a PNG, JPEG, GIF or BMP. */
export async function* readPicture(content: Buffer, { source, budget }: Context): AsyncGenerator<Entry> {
  const [width, height] = sizeOf(content);
  budget.spendPixels(width * height);
  if (content[0] === 0x89) checkPngData(content, width, height);
  const entries = await readCodes(content, source);
  // The decoder drops transparency, which turns a black code on nothing into a black square.
  yield* entries.length === 0 && isTransparentPng(content) ? await readCodes(await onWhite(content), source) : entries;
  if (ANIMATED.test(content.toString("latin1"))) {
    yield notRead(source, "unsupported-file", "Only the first frame of an animated picture is read.");
  }
}

export async function readCodes(picture: Uint8Array | Pixels, source: Source): Promise<Entry[]> {
  const read = await (loaded ??= loadReader());
  const codes = await read(picture as ImageData, { formats: ["QRCode"], returnErrors: true, textMode: "Plain" });
  const failure = codes.find(({ format, error }) => error && !format);
  if (failure) throw new Error("the picture is damaged");
  const links = codes.flatMap(({ isValid, text }) => (isValid ? findLinks(text) : []));
  if (codes.length > 0 && !codes.some(({ isValid }) => isValid)) {
    return [notRead(source, "unreadable-file", "The picture holds a QR code that could not be read.")];
  }
  return [...new Set(links)].map((url) => found(source, { url }));
}

let loaded: Promise<typeof readBarcodes> | undefined;

/** Left to itself, the library would download its program. */
async function loadReader(): Promise<typeof readBarcodes> {
  const { prepareZXingModule, readBarcodes } = await import("zxing-wasm/reader");
  const program = await readFile(createRequire(import.meta.url).resolve("zxing-wasm/reader/zxing_reader.wasm"));
  await prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(program).buffer }, fireImmediately: true });
  return readBarcodes;
}

/** From the header, since a few bytes can ask the decoder for gigabytes. */
function sizeOf(picture: Buffer): [width: number, height: number] {
  const kind = picture.toString("latin1", 0, 2);
  if (kind === "\x89P") return [picture.readUInt32BE(16), picture.readUInt32BE(20)];
  if (kind === "GI") return [picture.readUInt16LE(6), picture.readUInt16LE(8)];
  if (kind === "BM") return [Math.abs(picture.readInt32LE(18)), Math.abs(picture.readInt32LE(22))];
  // A JPEG is a row of segments, and the one that starts its frame has the size.
  for (let at = 2; at + 9 < picture.length;) {
    const marker = picture[at + 1];
    if (picture[at] !== 0xff || marker === 0xff) at++;
    else if (marker >= 0xc0 && marker <= 0xc2) return [picture.readUInt16BE(at + 7), picture.readUInt16BE(at + 5)];
    else at += 2 + picture.readUInt16BE(at + 2);
  }
  throw new Error("the picture is damaged");
}

/** The decoders would unpack all that a PNG holds, however few pixels it has. This throws past what they need. */
function checkPngData(png: Buffer, width: number, height: number): void {
  const data: Buffer[] = [];
  for (let at = 8; at + 8 <= png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString("latin1", at + 4, at + 8) === "IDAT")
      data.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  // Eight bytes to a pixel at most, and one more for each row of each pass.
  const maxOutputLength = (8 * width + 2) * height + 1024;
  inflateSync(Buffer.concat(data), { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
}

function isTransparentPng(picture: Buffer): boolean {
  const HAS_ALPHA = 4;
  return picture[0] === 0x89 && ((picture[25] & HAS_ALPHA) !== 0 || picture.includes("tRNS"));
}

async function onWhite(png: Buffer): Promise<Pixels> {
  // Split off by the build, a CommonJS package has only a default export.
  const { PNG } = (await import("pngjs")).default;
  // Some writers pad the file, which the library takes for damage.
  const { data, width, height } = PNG.sync.read(png.subarray(0, png.lastIndexOf("IEND") + 8), { checkCRC: false });
  for (let at = 0; at < data.length; at += 4) {
    const opacity = data[at + 3] / 255;
    for (let colour = at; colour < at + 3; colour++) data[colour] = 255 + (data[colour] - 255) * opacity;
  }
  return { data: new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), width, height };
}
