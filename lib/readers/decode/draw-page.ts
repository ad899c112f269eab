import { checkPixels } from "../limits";
import { bestOf, codesIn } from "./codes";
import { type Content, failureOf } from "./job";
import { SMALLEST_CODE } from "./locate-code";
import { itemsOf, memoryAt, pdfium, written } from "./pdfium";

/** Pixels to a point, at which a code of a centimetre is read. A very small or large page is drawn within these sizes. */
const SCALE = 3;
const PAGE_PIXELS = { min: 1_000_000, max: 16_000_000 };
/** Print is slow to search, and a code that is set in a font is seldom small, so it is drawn at this share of the size. */
const PRINT_SHARE = 0.4;
/** A picture up to this size is also read by itself, since the page may show it smaller than it is. */
const MAX_PIXELS_ALONE = 1_000_000;
const FPDF_PAGEOBJ = { TEXT: 1, IMAGE: 3, FORM: 5 };
const FPDF_BITMAP_GRAY = 1;
/** The bytes of a pixel in each of PDFium's formats. */
const CHANNELS = [0, 1, 3, 4, 4];
const FPDF_ANNOT = 1;
const WHITE = 0xffffffff;
const DAMAGED = "a picture on this page is damaged";

/** The QR codes that a person sees on a page, however they are made. */
export async function* drawPage(page: number): AsyncGenerator<Content> {
  const codes: Content[] = [];
  const objects = itemsOf(pdfium.FPDFPage_CountObjects(page), (index) => pdfium.FPDFPage_GetObject(page, index));
  const { texts, pictures, shapes } = sorted(objects);
  const sound: number[] = [];
  for (const picture of pictures) {
    pdfium.FPDFPageObj_SetIsActive(picture, false);
    try {
      codes.push(...(await readAlone(picture, page)));
      sound.push(picture);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      yield failureOf(error);
    }
  }

  if (texts.length > 0) codes.push(...(await codesAsDrawn(page, PRINT_SHARE)));
  if (sound.length + shapes.length + pdfium.FPDFPage_GetAnnotCount(page) > 0) {
    for (const picture of sound) pdfium.FPDFPageObj_SetIsActive(picture, true);
    for (const text of texts) pdfium.FPDFPageObj_SetIsActive(text, false);
    codes.push(...(await codesAsDrawn(page, 1)));
  }
  yield* bestOf(codes);
}

function codesAsDrawn(page: number, share: number): Promise<Content[]> {
  const size = [pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)];
  const area = size[0] * size[1];
  const pixels = Math.min(Math.max(area * SCALE ** 2, PAGE_PIXELS.min), PAGE_PIXELS.max);
  const [width, height] = size.map((side) => Math.ceil(share * side * Math.sqrt(pixels / area)));
  const bitmap = pdfium.FPDFBitmap_CreateEx(width, height, FPDF_BITMAP_GRAY, 0, 0);
  if (!bitmap) throw new Error("the page has no size at which it can be drawn");
  pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, FPDF_ANNOT);
  return codesInBitmap(bitmap);
}

type Objects = Record<"texts" | "pictures" | "shapes", number[]>;

function sorted(objects: Iterable<number>, into: Objects = { texts: [], pictures: [], shapes: [] }): Objects {
  for (const object of objects) {
    const type = pdfium.FPDFPageObj_GetType(object);
    if (type === FPDF_PAGEOBJ.FORM) {
      const count = pdfium.FPDFFormObj_CountObjects(object);
      sorted(
        itemsOf(count, (index) => pdfium.FPDFFormObj_GetObject(object, index)),
        into,
      );
    } else
      into[type === FPDF_PAGEOBJ.TEXT ? "texts" : type === FPDF_PAGEOBJ.IMAGE ? "pictures" : "shapes"].push(object);
  }
  return into;
}

/** Throws where a picture cannot be decoded, since PDFium would leave it out of the page in silence. */
async function readAlone(picture: number, page: number): Promise<Content[]> {
  const metadata = written(28, (pointer) => pdfium.FPDFImageObj_GetImageMetadata(picture, page, pointer));
  const [width, height, bitsPerPixel] = [0, 4, 16].map((at) => metadata.readUInt32LE(at));
  checkPixels(width * height);
  if (bitsPerPixel === 0) throw new Error(DAMAGED);
  if (Math.min(width, height) < SMALLEST_CODE || width * height > MAX_PIXELS_ALONE) return [];
  const bitmap = pdfium.FPDFImageObj_GetBitmap(picture);
  if (!bitmap) throw new Error(DAMAGED);
  // It may be a strip of a code, so one that is not read here is no fault.
  return (await codesInBitmap(bitmap)).filter((each) => "code" in each);
}

/** Searches a bitmap where it lies in PDFium's memory, and frees it. */
function codesInBitmap(bitmap: number): Promise<Content[]> {
  const [width, height] = [pdfium.FPDFBitmap_GetWidth(bitmap), pdfium.FPDFBitmap_GetHeight(bitmap)];
  const [stride, channels] = [pdfium.FPDFBitmap_GetStride(bitmap), CHANNELS[pdfium.FPDFBitmap_GetFormat(bitmap)]];
  const data = memoryAt(pdfium.FPDFBitmap_GetBuffer(bitmap), stride * height);
  return codesIn({ data, width, height, channels, stride, ground: undefined }).finally(() =>
    pdfium.FPDFBitmap_Destroy(bitmap),
  );
}
