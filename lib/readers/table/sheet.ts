import { relationshipId, type Zip } from "../document/zip";
import { isWebLink } from "../../core/input/prose/is-url";
import type { Cell, Row } from "./row";

/** `HYPERLINK("https://…"`, or any other formula that holds an address, such as `WEBSERVICE`. */
const ADDRESS_IN_FORMULA = /(?:HYPERLINK\(\s*"|"(?=https?:))((?:[^"]|"")*)"\s*[,;)]/i;
/** `HYPERLINK(A1&B1`. One that only repeats a cell, or leads into the workbook, hides nothing. */
const COMPUTED_ADDRESS = /HYPERLINK\((?!\s*(?:"#|"mailto:|(?:"(?:[^"]|"")*"|\$?[A-Z]+\$?\d+)\s*[,;)]))/i;
const NOT_COMPUTED = "A HYPERLINK formula in this row computes its address, and formulas are not worked out.";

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
export async function readSheet(book: Zip, path: string, strings: string[]): Promise<Row[]> {
  const targets = await book.relationships(path);
  const rows = new Map<number, Row>();
  let row: Row = { line: 0, cells: [] };
  let cell: Cell = { column: -1, text: "" };
  let isShared = false;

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
    close(name, text) {
      if (name === "v") cell.text = isShared ? (strings[Number(text)] ?? "") : text;
      else if (name === "t") cell.text += text;
      else if (name === "f") {
        const target = ADDRESS_IN_FORMULA.exec(text)?.[1].replaceAll('""', '"') ?? "";
        if (isWebLink(target)) cell.link = target;
        if (COMPUTED_ADDRESS.test(text)) row.fault = { message: NOT_COMPUTED, input: text };
      } else if (name === "c") {
        cell.text = unescapeControls(cell.text).trim();
        if (cell.text || cell.link) row.cells.push(cell);
      }
    },
  });
  return [...rows.values()].sort((a, b) => a.line - b.line);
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
