// The libraries for this zip in a worker from a blob, which the pages' policy forbids, or drop control characters.
import { strToU8, zipSync } from "fflate";
import type { CsvCell } from "@/lib/scan/csv";

export const XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
/** Excel calls a file with a longer cell damaged. */
const MAX_CELL_LENGTH = 32_767;

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATED = `${SCHEMAS}/officeDocument/2006/relationships`;
const HEADER_STAYS =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews>';

const relationship = (type: string, target: string): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="r1" Type="${RELATED}/${type}" Target="${target}"/></Relationships>`;

const FIXED_PARTS = {
  "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${XLSX_TYPE}.main+xml"/>
    <Override PartName="/xl/worksheets/sheet1.xml" ContentType="${XLSX_TYPE.replace(/sheet$/, "worksheet")}+xml"/></Types>`,
  "_rels/.rels": relationship("officeDocument", "xl/workbook.xml"),
  "xl/_rels/workbook.xml.rels": relationship("worksheet", "worksheets/sheet1.xml"),
  "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATED}"><sheets><sheet name="Scan" sheetId="1" r:id="r1"/></sheets></workbook>`,
};

/** A workbook of one sheet, under a header row. A text cell is typed as text, so it needs no guard against formulas. */
export function toXlsx(rows: CsvCell[][]): Uint8Array<ArrayBuffer> {
  const data = rows.map((cells, index) => `<row r="${index + 1}">${cells.map(toCell).join("")}</row>`).join("");
  const sheet = `<worksheet ${MAIN}>${HEADER_STAYS}<sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData>${data}</sheetData></worksheet>`;
  const parts = Object.entries({ ...FIXED_PARTS, "xl/worksheets/sheet1.xml": sheet });
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)])), { level: 1 });
}

function toCell(cell: CsvCell): string {
  if (typeof cell === "number") return `<c><v>${cell}</v></c>`;
  if (!cell) return "<c/>";
  const text = (cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH - 1)}…` : cell)
    // The format's own escape, for what XML cannot hold and for text that looks like such an escape.
    .replace(
      /(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]|_(?=[xX][\dA-Fa-f]{4})/gu,
      (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
    )
    .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<c t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
}
