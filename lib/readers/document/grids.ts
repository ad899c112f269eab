import { escapeUTF8 } from "entities";
import type { Attributes } from "./markup";
import type { Drawing } from "./picture";

const FEWEST_ROWS = 21;
/** The smallest code changes between dark and light about 200 times along its rows. A layout's spacers hardly do. */
const FEWEST_CHANGES = 100;
const MARGIN = 4;
const BLOCK = /[▀▄█]/;
const ONLY_BLOCKS = /^[▀▄█\s]*$/;
const STYLED_WIDTH = /(?:^|[;\s])width\s*:\s*([\d.]+)/i;

/** An element without text. */
interface Cell {
  colour: string;
  columns: number;
  rows: number;
  /** As its markup states it, in any unit. */
  width?: number;
}

interface Element {
  attributes: Attributes;
  colour: string;
  hasText?: boolean;
  /** The cells in it that no row has taken yet. */
  cells?: Cell[];
  rows?: Cell[][];
}

/** Finds where a page sets empty elements in a grid, as a QR code of table cells does, and draws each grid. */
export class Grids {
  private readonly found: Drawing[] = [];
  private readonly open: Element[] = [{ attributes: {}, colour: "#fff" }];
  /** The page's text from its first block character on. */
  private typed = "";

  enter(attributes: Attributes, background: string): void {
    this.open.push({ attributes, colour: background });
  }

  add(text: string): void {
    this.open.at(-1)!.hasText ||= /[^\s\p{Cf}]/u.test(text);
    if (this.typed || BLOCK.test(text)) this.typed += text;
  }

  leave(name: string): void {
    if (this.typed && ["br", "div", "p", "pre", "tr"].includes(name)) this.typed += "\n";
    if (this.open.length === 1) return;
    const element = this.open.pop()!;
    const parent = this.open.at(-1)!;
    const { attributes, colour, hasText, cells = [], rows } = element;
    if (name === "br") return endRow(parent);
    if (!hasText && !rows && cells.length <= 1 && name !== "tr") {
      // What is wrapped around one cell is that cell.
      const [inner] = cells;
      const width = parseFloat(STYLED_WIDTH.exec(attributes.style ?? "")?.[1] ?? attributes.width) || inner?.width;
      const [columns, down] = [attributes.colspan, attributes.rowspan].map((span) => Math.max(1, parseInt(span) || 1));
      if (name !== "col" && name !== "colgroup")
        (parent.cells ??= []).push({ colour: inner?.colour ?? colour, columns, rows: down, width });
      return;
    }
    endRow(element);
    const isTaken = this.take(element);
    if (hasText || isTaken) parent.hasText = true;
    else for (const row of element.rows ?? []) (parent.rows ??= []).push(row);
  }

  drawings(): Drawing[] {
    endRow(this.open[0]);
    this.take(this.open[0]);
    return [...this.found, ...typedGrids(this.typed)];
  }

  private take({ rows = [], colour }: Element): boolean {
    if (rows.length < FEWEST_ROWS && !(rows.length === 1 && rows[0].length >= FEWEST_CHANGES)) return false;
    const grid = rows.length === 1 ? wrapped(rows[0]) : rows;
    const changes = grid.flatMap((row) => row.filter((cell, at) => at > 0 && cell.colour !== row[at - 1].colour));
    // Boxes that are placed one by one need no light ones between them.
    const boxes = rows.length === 1 ? rows[0].filter((cell) => cell.colour !== colour) : [];
    if (Math.max(changes.length, boxes.length) < FEWEST_CHANGES) return false;
    this.found.push({ svg: () => toSvg(grid), looksLikeCode: true });
    return true;
  }
}

/** Codes that are typed in block characters, as a terminal shows one. A character is two squares high. */
export function typedGrids(text: string): Drawing[] {
  if (!BLOCK.test(text)) return [];
  const grids: string[][] = [[]];
  for (const line of text.split("\n")) {
    if (!ONLY_BLOCKS.test(line)) grids.push([]);
    else if (line.trim()) grids.at(-1)!.push(line);
  }
  const rowOf = (line: string, dark: string): Cell[] =>
    [...line].map((sign) => ({ colour: dark.includes(sign) ? "#000" : "#fff", columns: 1, rows: 1 }));
  return grids
    .filter((lines) => 2 * lines.length >= FEWEST_ROWS)
    .map((lines) => ({ svg: () => toSvg(lines.flatMap((line) => [rowOf(line, "▀█"), rowOf(line, "▄█")])) }));
}

function endRow(element: Element): void {
  if (element.cells) (element.rows ??= []).push(element.cells);
  element.cells = undefined;
}

/** Cells without rows are wrapped by their styles, and a code is square. */
function wrapped(cells: Cell[]): Cell[][] {
  const side = Math.round(Math.sqrt(cells.length));
  return Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side));
}

/** As SVG, since the picture library knows every way to write a colour. */
function toSvg(rows: Cell[][]): string {
  const unit = rows.flat().reduce((least, { width = Infinity }) => Math.min(least, width), Infinity);
  /** Where a cell from a row above stands in a column: down to which row, and how wide. */
  const spanned = new Map<number, { until: number; width: number }>();
  const paths = new Map<string, string>();
  let widest = 0;
  for (const [y, row] of rows.entries()) {
    let x = 0;
    for (const cell of row) {
      while ((spanned.get(x)?.until ?? 0) > y) x += spanned.get(x)!.width;
      const width = cell.columns > 1 || !cell.width ? cell.columns : Math.round(cell.width / unit);
      if (cell.rows > 1) spanned.set(x, { until: y + cell.rows, width });
      paths.set(cell.colour, `${paths.get(cell.colour) ?? ""}M${x} ${y}h${width}v${cell.rows}h-${width}z`);
      widest = Math.max(widest, (x += width));
    }
  }
  const box = [-MARGIN, -MARGIN, widest + 2 * MARGIN, rows.length + 2 * MARGIN].join(" ");
  const shapes = [...paths].map(([colour, path]) => `<path fill="${escapeUTF8(asFill(colour))}" d="${path}"/>`);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}">${shapes.join("")}</svg>`;
}

/** `bgcolor` needs no `#`. */
function asFill(colour: string): string {
  return /^[\da-f]{6}$/.test(colour) ? `#${colour}` : colour;
}
