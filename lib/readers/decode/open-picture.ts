import sharp, { type Sharp } from "sharp";
import { checkPixels, MAX_FRAMES } from "../limits";
import { bestOf, codesIn, codesInFile } from "./codes";
import { type Content, failure, type Opened, type Step } from "./job";

/** The chunk that animates a PNG, whose later frames the library does not decode. */
const ANIMATED_PNG = /^.PNG.{33,200}acTL/s;
/** A telephone's usual photograph. A larger picture is shrunk as it is loaded, and so never held whole. */
const MAX_PIXELS_READ = 12_500_000;
/** A drawing is made twice its size, as a sharp screen shows it, within these lengths of its longer side. */
const DRAWN_SIDE = { min: 800, max: 3000 };
/** The size is checked here, for a clearer message. Programs show a picture that is slightly out of order. */
const OPTIONS = { limitInputPixels: false, failOn: "error", ignoreIcc: true } as const;

/** A step for each frame of an animation, and for each page of a TIFF. */
export async function openPicture(content: Buffer): Promise<Opened> {
  if (content.toString("latin1", 0, 2) === "BM") return { steps: [{ run: () => readBitmap(content) }] };
  const first = await sharp(content, OPTIONS).metadata();
  const { pages = 1, format } = first;
  const steps = Array.from({ length: Math.min(pages, MAX_FRAMES) }, (_, page): Step => ({
    page: format === "tiff" && pages > 1 ? page + 1 : undefined,
    async *run() {
      const picture = sharp(content, { ...OPTIONS, page });
      const { width, height, channels } = page === 0 ? first : await picture.metadata();
      checkPixels(width * height);
      const shrink = Math.sqrt(MAX_PIXELS_READ / (width * height));
      if (shrink < 1) picture.resize({ width: Math.ceil(width * shrink), kernel: "linear" });
      yield* await readOnAnyGround(picture.toColourspace(channels === 1 ? "b-w" : "srgb"));
    },
  }));
  if (pages > MAX_FRAMES || ANIMATED_PNG.test(content.toString("latin1", 0, 256))) {
    const read = pages > 1 ? `${MAX_FRAMES} frames or pages of a picture are` : "frame of an animated PNG is";
    steps.push({ run: () => [failure("unsupported-file", `Only the first ${read} read.`)] });
  }
  return { steps };
}

/** Given as bytes, a drawing has no address, and so the library loads nothing that it refers to. */
export function openSvg(content: Buffer): Opened {
  async function* run(): AsyncGenerator<Content> {
    const drawing = sharp(content, OPTIONS);
    const { width, height } = await drawing.metadata();
    const side = Math.min(Math.max(2 * width, 2 * height, DRAWN_SIDE.min), DRAWN_SIDE.max);
    yield* await readOnAnyGround(drawing.resize(side, side, { fit: "inside" }));
  }
  return { steps: [{ run }] };
}

/** What is transparent shows the page behind it, which may be light or dark. */
async function readOnAnyGround(picture: Sharp): Promise<Content[]> {
  const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  const on = (ground?: number): Promise<Content[]> =>
    codesIn({ data, width, height, channels, stride: width * channels, ground });
  let isOpaque = true;
  for (let at = 3; channels === 4 && isOpaque && at < data.length; at += 4) isOpaque = data[at] === 255;
  if (isOpaque) return on();
  const onWhite = await on(255);
  return onWhite.some((each) => "code" in each) ? onWhite : bestOf([...onWhite, ...(await on(0))]);
}

/** The one format that the picture library lacks. The reader of codes takes it as it is. */
async function* readBitmap(content: Buffer): AsyncGenerator<Content> {
  checkPixels(Math.abs(content.readInt32LE(18) * content.readInt32LE(22)));
  yield* await codesInFile(content);
}
