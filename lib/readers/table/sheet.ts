import { OfficePart } from "../document/office-part";
import { relationshipId, type Zip } from "../document/zip";
import { isWebLink } from "../../core/input/prose/is-url";
import { NOT_COMPUTED, readFormula } from "./formula";
import type { Cell, Row } from "./row";

export interface Sheet {
  rows: Row[];
  /** All that is no cell: headers, footers, input messages, rules. */
  rest: OfficePart;
}

interface Position {
  line: number;
  column: number;
}

export async function readSharedStrings(book: Zip, path: string): Promise<string[]> {
  const strings: string[] = [];
  let runs: string[] = [];
  await book.visit(path, {
    close(name, text) {
      if (name === "t") runs.push(text);
      // A phonetic guide is not part of the text.
      else if (name === "rPh") runs.pop();
      else if (name === "si") {
        strings.push(runs.join(""));
        runs = [];
      }
    },
  });
  return strings;
}

/** A sheet lists its hyperlinks after its cells, so it is held whole. */
export async function readSheet(book: Zip, path: string, strings: string[]): Promise<Sheet> {
  const targets = await book.relationships(path);
  const rows = new Map<number, Row>();
  let row: Row = { line: 0, cells: [] };
  let cell: Cell = { column: -1, text: "" };
  let isShared = false;
  let isInCells = false;
  let furtherLinks: string[] = [];
  const rest = new OfficePart(targets);

  /** A hyperlink may lie on a cell that is empty, and so in a row that the sheet does not list. */
  function addLink({ line, column }: Position, link: string): void {
    if (!rows.has(line)) rows.set(line, { line, cells: [] });
    const { cells } = rows.get(line)!;
    const linked = cells.find((each) => each.column === column && !each.link);
    if (linked) linked.link = link;
    else cells.splice(cells.findLastIndex((each) => each.column <= column) + 1, 0, { column, text: "", link });
  }

  await book.visit(path, {
    open(name, attributes) {
      isInCells ||= name === "row";
      if (!isInCells) rest.open(name, attributes);
      if (name === "row") {
        const line = Number(attributes.r ?? row.line + 1);
        row = rows.get(line) ?? { line, cells: [] };
        rows.set(line, row);
        cell = { column: -1, text: "" };
      } else if (name === "c") {
        cell = { column: attributes.r ? position(attributes.r).column : cell.column + 1, text: "" };
        isShared = attributes.t === "s";
      } else if (name === "hyperlink") {
        const target = targets.get(relationshipId(attributes))?.target ?? "";
        // Excel keeps a URL's fragment apart from it.
        if (isWebLink(target))
          addLink(position(attributes.ref), target + (attributes.location ? `#${attributes.location}` : ""));
      }
    },
    text(piece) {
      if (!isInCells) rest.text(piece);
    },
    close(name, text) {
      if (!isInCells) rest.close(name);
      else if (name === "row") isInCells = false;
      else if (name === "v") cell.text = isShared ? (strings[Number(text)] ?? "") : text;
      else if (name === "t") cell.text += text;
      else if (name === "f") {
        const { links, isComputed } = readFormula(text);
        [cell.link, ...furtherLinks] = links;
        if (isComputed) row.fault = { message: NOT_COMPUTED, input: text };
      } else if (name === "c") {
        cell.text = unescapeControls(cell.text).trim();
        if (cell.text || cell.link) row.cells.push(cell);
        for (const link of furtherLinks.splice(0)) row.cells.push({ column: cell.column, text: "", link });
      }
    },
  });
  return { rows: [...rows.values()].sort((a, b) => a.line - b.line), rest };
}

/** `B7` is line 7 of column 1. A range stands for its first cell. */
function position(reference: string): Position {
  const [, letters, line] = /([A-Z]+)\$?(\d+)/.exec(reference)!;
  return {
    line: Number(line),
    column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
  };
}

/** Excel writes a character that XML cannot hold as `_x000D_`. */
function unescapeControls(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}
