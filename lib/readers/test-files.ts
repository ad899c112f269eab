// Builds the files that the tests read.
import { strToU8, zipSync } from "fflate";
import { burn, type Entry as Stream } from "@kenjiuno/msgreader/lib/Burner.js";
import { leavesOf, type Message } from "../core/document";
import type { Entry } from "./entry";
import { readFile } from "./read-file";
import { inChunks } from "./streams";

export async function entriesOf(
  content: string | Uint8Array,
  name = "stdin",
  column?: string,
  fields?: string,
): Promise<Exclude<Entry, Message>[]> {
  const entries: Exclude<Entry, Message>[] = [];
  for await (const entry of readFile({ name, bytes: inChunks(Buffer.from(content)), column, fields }))
    entries.push(...("items" in entry ? leavesOf([entry]) : [entry]));
  return entries;
}

/** Each listed entry as `part:line url`, or `part:line !code`. */
export async function listing(...file: Parameters<typeof entriesOf>): Promise<string[]> {
  return (await entriesOf(...file)).flatMap((entry) => {
    if (!("source" in entry)) return [];
    const place = [entry.source.part, entry.source.line].filter(Boolean).join(":");
    return `${place} ${"error" in entry ? `!${entry.error.code}` : entry.submission.url}`.trimStart();
  });
}

export function logLine(request: string, client = "192.0.2.1", status = 200): string {
  return `${client} - - [03/Mar/2026:10:00:00 +0000] "${request}" ${status} 512 "https://ref.example/" "Mozilla/5.0"`;
}

type SheetCell = string | { text: string; link: string };

/** An .xlsx file as Excel lays it out, with shared strings. */
export function workbook(sheets: Record<string, SheetCell[][]>, otherParts: Record<string, string> = {}): Buffer {
  const escape = (text: string): string => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const related = (id: string, type: string, target: string): string =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${escape(target)}"${type === "hyperlink" ? ' TargetMode="External"' : ""}/>`;
  const strings: string[] = [];
  const parts: Record<string, string> = {};
  const names = Object.keys(sheets);

  Object.values(sheets).forEach((rows, sheet) => {
    const links: [string, string][] = [];
    const toCell = (cell: SheetCell, reference: string): string => {
      if (typeof cell !== "string") links.push([reference, cell.link]);
      return `<c r="${reference}" t="s"><v>${strings.push(typeof cell === "string" ? cell : cell.text) - 1}</v></c>`;
    };
    const data = rows.map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((cell, column) => toCell(cell, `${"ABCDEF"[column]}${row + 1}`)).join("")}</row>`,
    );
    const hyperlinks = links.map(([cell]) => `<hyperlink ref="${cell}" r:id="${cell}"/>`);
    parts[`xl/worksheets/${sheet}.xml`] =
      `<worksheet><sheetData>${data.join("")}</sheetData>${hyperlinks.join("")}</worksheet>`;
    parts[`xl/worksheets/_rels/${sheet}.xml.rels`] = links
      .map(([cell, url]) => related(cell, "hyperlink", url))
      .join("");
  });
  parts["_rels/.rels"] = related("book", "officeDocument", "xl/workbook.xml");
  parts["xl/workbook.xml"] = names.map((name, sheet) => `<sheet name="${name}" r:id="s${sheet}"/>`).join("");
  parts["xl/_rels/workbook.xml.rels"] =
    related("strings", "sharedStrings", "strings.xml") +
    names.map((_, sheet) => related(`s${sheet}`, "worksheet", `worksheets/${sheet}.xml`)).join("");
  parts["xl/strings.xml"] = strings.map((text) => `<si><t>${escape(text)}</t></si>`).join("");
  const files = Object.entries({ ...parts, ...otherParts }).map(([path, xml]) => [path, strToU8(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(files)));
}

interface Mail {
  text?: string;
  html?: string;
  attachments?: [name: string, type: string, content: string | Uint8Array][];
}

export function eml({ text, html, attachments = [] }: Mail): string {
  const part = (headers: string, content: string | Uint8Array): string =>
    `${headers}\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(content).toString("base64")}`;
  const multipart = (kind: string, parts: string[]): string =>
    `Content-Type: multipart/${kind}; boundary=${kind}\r\n\r\n${parts.map((each) => `--${kind}\r\n${each}\r\n`).join("")}--${kind}--`;
  const bodies = Object.entries({ plain: text, html }).flatMap(([type, content]) =>
    content ? part(`Content-Type: text/${type}; charset=utf-8`, content) : [],
  );
  const attached = attachments.map(([name, type, content]) =>
    part(`Content-Type: ${type}\r\nContent-Disposition: attachment; filename="${name}"`, content),
  );
  const body = multipart("mixed", [multipart("alternative", bodies), ...attached]);
  return `From: it@sender.example\r\nSubject: Action needed\r\nMIME-Version: 1.0\r\n${body}\r\n`;
}

/** MAPI properties by their id. A string is Unicode text, bytes are binary, and an object is a folder. */
export interface MsgFolder {
  [id: string]: string | Buffer | MsgFolder;
}

export function outlookMsg(root: MsgFolder): Buffer {
  const [DIRECTORY, DOCUMENT, ROOT] = [1, 2, 5];
  const streams: Stream[] = [];
  function add(name: string, value: MsgFolder[string]): number {
    if (typeof value === "string" || Buffer.isBuffer(value)) {
      const [bytes, type] = typeof value === "string" ? [Buffer.from(value, "utf16le"), "001F"] : [value, "0102"];
      const stream = { name: `__substg1.0_${name}${type}`, type: DOCUMENT, length: bytes.length };
      return streams.push({ ...stream, binaryProvider: () => new Uint8Array(bytes) }) - 1;
    }
    const folder: Stream = { name, type: streams.length === 0 ? ROOT : DIRECTORY, length: 0 };
    const index = streams.push(folder) - 1;
    folder.children = Object.entries(value).map(([id, child]) => add(id, child));
    return index;
  }
  add("Root Entry", root);
  return Buffer.from(burn(streams));
}
