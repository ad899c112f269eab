import { type Context, type Entry, notRead, unreadable } from "../entry";
import { Drawing } from "./drawing";
import type { PDFPageProxy } from "unpdf/pdfjs";
import { type Pixels, readCodes } from "./picture";

/** A picture as pdf.js decodes it: a bit, three bytes or four bytes to a pixel. A mask names its data by an id. */
interface Decoded {
  width: number;
  height: number;
  data: Uint8Array | string;
}

/** The smallest QR code has 21 squares to a side. */
const SMALLEST_CODE = 21;
const MARGIN = 8;

/** The QR codes of a page, whether they are pictures or are drawn as squares. */
export async function* readPagePictures(page: PDFPageProxy, { source, budget }: Context): AsyncGenerator<Entry> {
  const { OPS } = await (await import("unpdf")).getResolvedPDFJS();
  const { fnArray, argsArray, fault } = await operatorsOf(page);
  if (fault) yield unreadable(source, fault);
  const paintsPicture = [
    OPS.paintImageXObject,
    OPS.paintImageXObjectRepeat,
    OPS.paintInlineImageXObject,
    OPS.paintImageMaskXObject,
  ];
  const fills = [OPS.fill, OPS.eoFill, OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke, OPS.closeEOFillStroke];
  const drawing = new Drawing();
  const pictures = new Set<string | Decoded>();

  for (const [index, operator] of fnArray.entries()) {
    const values = argsArray[index];
    if (paintsPicture.includes(operator)) pictures.add(typeof values[0].data === "string" ? values[0].data : values[0]);
    else if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) drawing.save(values?.[0]);
    else if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) drawing.restore();
    else if (operator === OPS.transform) drawing.transform(values);
    else if (operator === OPS.setFillRGBColor) drawing.setColour(values[0]);
    else if (operator === OPS.constructPath && fills.includes(values[0])) drawing.fill(values[1][0] ?? []);
  }

  for (const picture of pictures) {
    const decoded = typeof picture === "string" ? await decodedPicture(page, picture) : picture;
    if (!decoded?.data)
      yield notRead(source, "unsupported-file", "A picture on this page is in a format that is not read.");
    else if (Math.min(decoded.width, decoded.height) >= SMALLEST_CODE) {
      budget.spendPixels(decoded.width * decoded.height);
      yield* await readCodes(toPixels(decoded), source);
    }
  }
  const drawn = drawing.render(budget);
  if (drawn) yield* await readCodes(drawn, source);
}

/**
 * At an error, pdf.js gives what it has as if it were the whole page, and then rejects the promise that it has just
 * kept. It has no hook for that, so the rejection is caught inside it, and its version is pinned.
 */
async function operatorsOf(
  page: PDFPageProxy,
): Promise<Awaited<ReturnType<PDFPageProxy["getOperatorList"]>> & { fault?: unknown }> {
  let fault: unknown;
  const operators = page.getOperatorList();
  for (const { opListReadCapability: promised } of page._intentStates.values()) {
    const { reject } = promised;
    promised.reject = (error: unknown) => reject((fault = error));
  }
  return { ...(await operators), fault };
}

function decodedPicture({ objs, commonObjs }: PDFPageProxy, id: string): Promise<Decoded | null> {
  return new Promise((resolve) => (id.startsWith("g_") ? commonObjs : objs).get(id, resolve));
}

/** On white, with a margin, which a page gives a code and its picture may lack. A picture of a pixel a square is enlarged. */
function toPixels({ width, height, data }: Decoded): Pixels {
  const bytes = data as Uint8Array;
  const channels = Math.floor(bytes.length / (width * height));
  const rowBytes = Math.ceil(width / 8);
  function brightness(x: number, y: number): number {
    if (channels === 0) return bytes[y * rowBytes + (x >> 3)] & (0x80 >> (x & 7)) ? 255 : 0;
    const at = (y * width + x) * channels;
    const grey = (bytes[at] + 2 * bytes[at + 1] + bytes[at + 2]) / 4;
    return channels === 4 ? 255 + ((grey - 255) * bytes[at + 3]) / 255 : grey;
  }
  const scale = Math.max(width, height) < 200 ? 3 : 1;
  const size = { width: width * scale + 2 * MARGIN, height: height * scale + 2 * MARGIN };
  const pixels = new Uint32Array(size.width * size.height).fill(0xffffffff);
  for (let y = 0; y < height * scale; y++) {
    for (let x = 0; x < width * scale; x++) {
      pixels[(y + MARGIN) * size.width + x + MARGIN] =
        0xff000000 | ((brightness((x / scale) | 0, (y / scale) | 0) | 0) * 0x010101);
    }
  }
  return { ...size, data: new Uint8ClampedArray(pixels.buffer) };
}
