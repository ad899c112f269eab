import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import sharp, { type Sharp } from "sharp";
import { prepareZXingModule, readBarcodes, type ReadResult } from "zxing-wasm/reader";
import { type Content, failure } from "./job";
import { SMALLEST_CODE, viewWithCode } from "./locate-code";
import { greyPixels, inGrey, type Pixels } from "./pixels";

/** The reader takes some four bytes for each pixel that it looks at. */
const MAX_PIXELS_AT_ONCE = 6_000_000;
/** A code of dots or of rounded squares is read only at the size where those run together. */
const SHRUNK_BY = [3, 2, 2];
/** Below this, a square may be a single pixel, which is too few. */
const ENLARGED_BELOW = 200;
const MARGIN = { top: 8, bottom: 8, left: 8, right: 8, background: "white" };

// Nothing is decoded twice, and each further thread would keep memory of its own.
sharp.cache(false);
sharp.concurrency(1);
// Left to itself, the library would download its program.
const program = await readFile(createRequire(import.meta.url).resolve("zxing-wasm/reader/zxing_reader.wasm"));
await prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(program).buffer }, fireImmediately: true });

async function toGrey(picture: Sharp): Promise<Pixels> {
  const { data, info } = await picture.extractChannel(0).raw().toBuffer({ resolveWithObject: true });
  return greyPixels(data, info.width, info.height);
}

/** What the QR codes of a picture say. */
export async function codesIn(picture: Pixels): Promise<Content[]> {
  const view = viewWithCode(picture);
  const seen: Content[] = [];
  for await (const { data, width, height } of view ? viewsOf(inGrey(view)) : []) {
    // A PGM, the one form in which the reader takes a byte to a pixel.
    seen.push(...(await codesInFile(Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]))));
  }
  return bestOf(seen);
}

export async function codesInFile(picture: Uint8Array): Promise<Content[]> {
  const codes = await readBarcodes(picture, {
    formats: ["QRCode"],
    returnErrors: true,
    textMode: "Plain",
    downscaleFactor: 2,
  });
  if (codes.some(({ format, error }) => error && !format)) throw new Error("the picture is damaged");
  const unread = failure("unreadable-file", "It holds a QR code that could not be read.");
  return bestOf(
    codes.flatMap((code): Content[] => (code.isValid ? [{ code: code.text }] : hasCorners(code) ? [unread] : [])),
  );
}

/** The reader takes some letters of a page of text for a damaged code. A real one has three squares within squares. */
function hasCorners({ symbol: { data, width } }: ReadResult): boolean {
  if (width < SMALLEST_CODE) return false;
  let right = 0;
  for (const centre of [3 * width + 3, 4 * width - 4, (width - 4) * width + 3]) {
    for (let y = -3; y <= 3; y++) {
      for (let x = -3; x <= 3; x++) {
        const isLight = Math.max(Math.abs(x), Math.abs(y)) === 2;
        if (data[centre + y * width + x] > 0 === isLight) right++;
      }
    }
  }
  return right >= 0.85 * 3 * 7 * 7;
}

/** A code that is read in one view is often seen and not read in another. */
export function bestOf(contents: Content[]): Content[] {
  const codes = contents.filter((content) => "code" in content);
  return codes.length > 0 ? codes : contents.slice(0, 1);
}

/** The picture as it is, a band at a time, and then at other sizes. */
async function* viewsOf(grey: Pixels): AsyncGenerator<Pixels> {
  const { data, width, height } = grey;
  const rows = Math.ceil(MAX_PIXELS_AT_ONCE / width);
  for (let top = 0; ; top += Math.ceil((2 * rows) / 3)) {
    const band = data.subarray(top * width, (top + rows) * width);
    yield greyPixels(band, width, band.length / width);
    if (top + rows >= height) break;
  }

  if (Math.max(width, height) < ENLARGED_BELOW) yield await toGrey(resized(grey, 3).extend(MARGIN));
  // For a code that no band holds whole.
  if (rows < height) yield await toGrey(resized(grey, 1 / 2));
  let small = grey;
  for (const times of SHRUNK_BY) {
    if (Math.min(small.width, small.height) / times < 2 * SMALLEST_CODE) return;
    small = await toGrey(resized(small, 1 / times).extend(MARGIN));
    // Darker, so that the gaps close.
    const darker = new Uint8ClampedArray(small.data.length);
    for (let at = 0; at < darker.length; at++) darker[at] = 2 * small.data[at] - 255;
    yield { ...small, data: new Uint8Array(darker.buffer) };
  }
}

function resized({ data, width, height }: Pixels, factor: number): Sharp {
  const size = { width: Math.round(factor * width), kernel: factor > 1 ? "nearest" : "linear" } as const;
  return sharp(data, { raw: { width, height, channels: 1 } }).resize(size);
}
