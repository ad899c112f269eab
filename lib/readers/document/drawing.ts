import type { UnpackBudget } from "../limits";
import type { Pixels } from "./picture";

type Matrix = ArrayLike<number>;
type Point = [x: number, y: number];
type Edge = [from: Point, to: Point];

/** How many numbers follow each of pdf.js's codes for a move, a line, two kinds of curve and a closing. */
const OPERANDS = [2, 2, 6, 4, 0];
const MOVE = 0;
/** The side of one of a code's squares, in points. */
const SQUARE = { least: 0.5, most: 20 };
/** The smallest code has more upright sides than this. A table or a logo seldom has. */
const FEWEST_SIDES = 150;
const PIXELS_TO_A_POINT = 6;
const LONGEST_SIDE = 2000;

/** The filled shapes of a PDF's page, which is how most programs that make a PDF draw a QR code. */
export class Drawing {
  private state = { matrix: [1, 0, 0, 1, 0, 0] as Matrix, grey: 0 };
  private readonly saved: (typeof this.state)[] = [];
  private readonly shapes: { edges: Edge[]; grey: number }[] = [];

  save(matrix?: Matrix | null): void {
    this.saved.push(this.state);
    if (matrix) this.transform(matrix);
  }

  restore(): void {
    this.state = this.saved.pop() ?? this.state;
  }

  transform(by: Matrix): void {
    const [a, b, c, d] = Array.from(this.state.matrix);
    const turned = [a * by[0] + c * by[1], b * by[0] + d * by[1], a * by[2] + c * by[3], b * by[2] + d * by[3]];
    this.state = { ...this.state, matrix: [...turned, ...this.placed(by[4], by[5])] };
  }

  /** `#rrggbb`. */
  setColour(colour: string): void {
    const [red, green, blue] = Buffer.from(colour.slice(1), "hex");
    this.state = { ...this.state, grey: (red + 2 * green + blue) >> 2 };
  }

  /** A curve is taken as the line between its ends. */
  fill(path: ArrayLike<number>): void {
    const outlines: Point[][] = [];
    for (let at = 0; at < path.length; at += 1 + OPERANDS[path[at]]) {
      const end = at + OPERANDS[path[at]];
      if (path[at] === MOVE) outlines.push([]);
      if (end > at) outlines.at(-1)?.push(this.placed(path[end - 1], path[end]));
    }
    const edges = outlines.flatMap((points) => points.map((point, index): Edge => [points.at(index - 1)!, point]));
    this.shapes.push({ edges: edges.filter(([from, to]) => from[1] !== to[1]), grey: this.state.grey });
  }

  /** The part of the page that is made of small squares. Null where there is none. */
  render(budget: UnpackBudget): Pixels | null {
    const corners = this.shapes.flatMap(({ edges }) => edges.filter(isSideOfSquare)).flat();
    if (corners.length < 2 * FEWEST_SIDES) return null;
    const [[left, right], [bottom, top]] = [0, 1].map((axis) => rangeOf(corners.map((corner) => corner[axis])));
    const scale = Math.min(PIXELS_TO_A_POINT, LONGEST_SIDE / Math.max(right - left, top - bottom));
    const [width, height] = [right - left, top - bottom].map((side) => Math.ceil(side * scale));
    const pixels = new Uint32Array(width * height).fill(0xffffffff);
    const toPixel = ([x, y]: Point): Point => [(x - left) * scale, (top - y) * scale];

    for (const { edges, grey } of this.shapes) {
      for (const [y, crossings] of crossingsByRow(
        edges.map((edge) => edge.map(toPixel) as Edge),
        height,
        budget,
      )) {
        crossings.sort((a, b) => a - b);
        for (let index = 0; index + 1 < crossings.length; index += 2) {
          const [from, to] = [crossings[index], crossings[index + 1]].map((x) =>
            Math.min(width, Math.max(0, Math.round(x))),
          );
          pixels.fill(0xff000000 | (grey * 0x010101), y * width + from, y * width + to);
        }
      }
    }
    budget.spendPixels(width * height);
    return { width, height, data: new Uint8ClampedArray(pixels.buffer) };
  }

  private placed(x: number, y: number): Point {
    const { matrix } = this.state;
    return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
  }
}

function isSideOfSquare([from, to]: Edge): boolean {
  const length = Math.abs(from[1] - to[1]);
  return Math.abs(from[0] - to[0]) < 0.01 && length >= SQUARE.least && length <= SQUARE.most;
}

/** With the margin that a code needs. */
function rangeOf(values: number[]): [least: number, most: number] {
  return [
    values.reduce((a, b) => Math.min(a, b)) - 2 * SQUARE.most,
    values.reduce((a, b) => Math.max(a, b)) + 2 * SQUARE.most,
  ];
}

/** Where the middle of each row of pixels crosses a shape's edges. From one crossing to the next is inside it. */
function crossingsByRow(edges: Edge[], height: number, budget: UnpackBudget): Map<number, number[]> {
  const rows = new Map<number, number[]>();
  for (const [[x0, y0], [x1, y1]] of edges) {
    const [first, end] = [Math.max(0, Math.round(Math.min(y0, y1))), Math.min(height, Math.round(Math.max(y0, y1)))];
    // A crossing costs about as much as so many pixels.
    budget.spendPixels(20 * Math.max(0, end - first));
    for (let y = first; y < end; y++) {
      if (!rows.has(y)) rows.set(y, []);
      rows.get(y)!.push(x0 + ((x1 - x0) * (y + 0.5 - y0)) / (y1 - y0));
    }
  }
  return rows;
}
