import { type OfficePackage, relationshipId } from "../document/office-package";
import { isWebLink } from "../text/is-url";
import type { Cell, Row } from "./cell";

const HYPERLINK_FORMULA = /^\s*HYPERLINK\(\s*"((?:[^"]|"")*)"\s*[,;)]/i;

export async function readSharedStrings(book: OfficePackage, path: string): Promise<string[]> {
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
export async function readSheet(book: OfficePackage, path: string, strings: string[]): Promise<Row[]> {
  const targets = await book.relationships(path);
  const rows = new Map<number, Row>();
  let row: Row = { line: 0, cells: [] };
  let cell: Cell = { column: -1, text: "" };
  let isShared = false;

  await book.visit(path, {
    open(name, attributes) {
      if (name === "row") {
        row = { line: Number(attributes.r ?? row.line + 1), cells: [] };
        rows.set(row.line, row);
        cell = { column: -1, text: "" };
      } else if (name === "c") {
        cell = { column: attributes.r ? position(attributes.r).column : cell.column + 1, text: "" };
        isShared = attributes.t === "s";
      } else if (name === "hyperlink") {
        const { line, column } = position(attributes.ref);
        const linked = rows.get(line)?.cells.find((each) => each.column === column);
        const target = targets.get(relationshipId(attributes))?.target ?? "";
        // Excel keeps a URL's fragment apart from it.
        if (linked && isWebLink(target)) linked.link = target + (attributes.location ? `#${attributes.location}` : "");
      }
    },
    close(name, text) {
      if (name === "v") cell.text = isShared ? (strings[Number(text)] ?? "") : text;
      else if (name === "t") cell.text += text;
      else if (name === "f") {
        const target = HYPERLINK_FORMULA.exec(text)?.[1].replaceAll('""', '"') ?? "";
        if (isWebLink(target)) cell.link = target;
      } else if (name === "c") {
        cell.text = unescapeControls(cell.text).trim();
        if (cell.text || cell.link) row.cells.push(cell);
      }
    },
  });
  return [...rows.values()];
}

/** `B7` is line 7 of column 1. A range stands for its first cell. */
function position(reference: string): { line: number; column: number } {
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
