import { type Finder, findersInRow, isSame, isThirdCorner } from "./finder-patterns";
import { greyPixels, type Pixels, rowOf } from "./pixels";

/** The smallest QR code has 21 squares to a side. */
export const SMALLEST_CODE = 21;
/** The inner square of a corner is three pixels high at the least. */
const ROW_STEP = 3;
/** With more, there is no time to try every three, and the reader decides. */
const MOST_COMPARED = 60;
/** Shrunk this far, print looks like corners. A real code that shows only here is large, and is read in a third of the size. */
const COARSE_SCALE = 12;

/**
 * The picture, or a smaller copy of it, where it may hold a code. It errs towards yes. Dots and grain hide a code's
 * corners, so it looks again at ever smaller sizes, where they blur.
 */
export function viewWithCode(picture: Pixels): Pixels | undefined {
  const views = [picture];
  const finders: Finder[] = [];
  for (let [view, scale] = [picture, 1]; Math.min(view.width, view.height) >= SMALLEST_CODE; views.push(view)) {
    // The rows that are passed over are left out of the next view too, and so are never read.
    const [step, factor] = scale === 1 ? [ROW_STEP, ROW_STEP] : [1, 2];
    const [width, height] = [Math.floor(view.width / factor), Math.ceil(view.height / factor)];
    const [smaller, room] = [new Uint8Array(width * height), new Uint8Array(view.width)];
    for (let y = 0; y < view.height; y += step) {
      const row = rowOf(view, y, room);
      const isBlank = Buffer.compare(row.subarray(1), row.subarray(0, -1)) === 0;
      for (const { x, y: centre, module, isDark } of isBlank ? [] : findersInRow(view, row, y)) {
        const finder = { x: x * scale, y: centre * scale, module: module * scale, isDark };
        if (finders.some((other) => isSame(other, finder))) continue;
        if (finders.length === MOST_COMPARED || isThirdCorner(finder, finders)) {
          return views[scale < COARSE_SCALE ? 0 : 1];
        }
        finders.push(finder);
      }
      const shrunk = smaller.subarray(Math.floor(y / factor) * width).subarray(0, width);
      if (step === 1) addQuarters(row, shrunk);
      else if (isBlank) shrunk.fill(row[0]);
      else setThirds(row, shrunk);
    }
    [view, scale] = [greyPixels(smaller, width, height), scale * factor];
  }
}

function setThirds(row: Uint8Array, to: Uint8Array): void {
  for (let x = 0, at = 0; x < to.length; x++, at += 3) to[x] = ((row[at] + row[at + 1] + row[at + 2]) * 21846) >> 16;
}

function addQuarters(row: Uint8Array, to: Uint8Array): void {
  for (let x = 0, at = 0; x < to.length; x++, at += 2) to[x] += (row[at] + row[at + 1]) >> 2;
}
