// A QR code has a square within a square at three corners, and any line through one crosses runs of 1, 1, 3, 1 and 1
// modules. To look for those costs a fraction of what the reader takes to find nothing.
import { lightAt, type Pixels } from "./pixels";

export interface Finder {
  x: number;
  y: number;
  /** The side of one of the code's squares. */
  module: number;
  isDark: boolean;
}

const LEAST_CONTRAST = 16;
/** Down the column first, which finds the centre, and then along both diagonals. */
const CROSSINGS = [0, 1, -1];
/** Print makes many of this width. A wider one is spared the diagonals, which run through the gaps between dots. */
const SMALL_PATTERN = 14;

/** Blur and ink widen the dark runs at the cost of the light ones, so each is measured with its neighbour. */
function isPattern(a: number, b: number, centre: number, c: number, d: number): boolean {
  const sides = a + b + c + d;
  if (2 * (centre + 1) < sides || 4 * (centre - 1) > 5 * sides) return false;
  return 5 * (Math.abs(a + b - c - d) - 1) <= sides && 9 * (Math.min(a, b, c, d) + 1) > sides;
}

/** A run ends where the light has come well back, so codes of any colour are found, light on dark too. */
export function findersInRow(view: Pixels, row: Uint8Array, y: number): Finder[] {
  const found: Finder[] = [];
  const { width } = view;
  let start = 1;
  while (start < width && Math.abs(row[start] - row[0]) < LEAST_CONTRAST) start++;
  if (start >= width) return found;
  // Lights are flipped in every other run, so that each run is the search for a peak.
  let flip = row[start] > row[0] ? 0 : 255;
  let valley = row[0] ^ flip;
  for (let a, b = 0, centre = 0, c = 0, d = start, x; start < width; start = x, flip ^= 255) {
    let peak = row[start] ^ flip;
    // A faint code may follow strong print, which a long run therefore forgets.
    const forgetsAt = start + 4 * (c + d);
    for (x = start + 1; x < width; x++) {
      const fall = peak - (row[x] ^ flip);
      if (fall < 0) peak -= fall;
      else if (fall >= LEAST_CONTRAST && (x > forgetsAt || 8 * fall >= 3 * (peak - valley))) break;
    }
    a = b;
    b = centre;
    centre = c;
    c = d;
    d = x - start;
    if (a > 0 && isPattern(a, b, centre, c, d)) {
      const [middle, across] = [start - c - ((centre + 1) >> 1), a + b + centre + c + d];
      const centreY = crossCheck(view, middle, y, across, ((peak + valley) >> 1) ^ flip);
      if (centreY >= 0) found.push({ x: middle, y: centreY, module: across / 7, isDark: flip > 0 });
    }
    valley = peak ^ 255;
  }
  return found;
}

/** Three runs from the centre one way, and three the other. */
const runs = new Int32Array(6);

/** The row of the centre, where the same runs lie along every crossing, and otherwise -1. */
function crossCheck(view: Pixels, x: number, y: number, across: number, threshold: number): number {
  const longest = (across >> 1) + 2;
  for (const slant of across < SMALL_PATTERN ? CROSSINGS : [0]) {
    let [length, run] = [-1, 0];
    for (let dy = 1; dy >= -1; dy -= 2) {
      let [atX, atY, isLight] = [x, y, lightAt(view, x, y) > threshold];
      for (const end = run + 3; run < end; length += runs[run++], isLight = !isLight) {
        // The picture's edge ends a run too.
        for (runs[run] = 0; holds(view, atX, atY) && lightAt(view, atX, atY) > threshold === isLight; atY += dy) {
          if (++runs[run] > longest) return -1;
          atX += slant * dy;
        }
        if (runs[run] === 0) return -1;
      }
    }
    if (!isPattern(runs[2], runs[1], runs[0] + runs[3] - 1, runs[4], runs[5])) return -1;
    if (!isNear(length * (slant ? Math.SQRT2 : 1), across, 2)) return -1;
    if (!slant) y += (runs[0] - runs[3]) >> 1;
  }
  return y;
}

const holds = ({ width, height }: Pixels, x: number, y: number): boolean => x >= 0 && y >= 0 && x < width && y < height;
const distance = (a: Finder, b: Finder): number => Math.hypot(a.x - b.x, a.y - b.y);
const isNear = (a: number, b: number, factor: number): boolean => a < factor * b && b < factor * a;

export function isSame(a: Finder, b: Finder): boolean {
  return distance(a, b) < 3 * a.module && isNear(a.module, b.module, 1.5);
}

/** Whether it stands with two of the others as a code's corners do, also where that is photographed at a slant. */
export function isThirdCorner(third: Finder, others: Finder[]): boolean {
  const alike = others.filter(({ module, isDark }) => isDark === third.isDark && isNear(module, third.module, 2));
  return alike.some((first, index) =>
    alike.slice(0, index).some((second) => {
      const sides = [distance(third, first), distance(third, second), distance(first, second)].sort((a, b) => a - b);
      const [short, long, across] = sides.map((side) => side / third.module);
      // Square on, the corners are 14 to 170 modules apart.
      return short > 7 && long < 250 && long < 2 * short && isNear(across, Math.hypot(short, long), 1.35);
    }),
  );
}
