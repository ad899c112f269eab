import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import Papa from "papaparse";
import { openPromise } from "yauzl";
import type { Bytes } from "../../readers/entry";
import { decode, peek, through } from "../../readers/streams";
import { type Line, splitLines } from "../../readers/text/lines";
import { columnKey, findHeader, type Header } from "../../table";
import { type FeedRecord, type Rule, ruleFor, rulesOn } from "./feed-line";
import { isMispHeader, readMispCsv, readMispJson } from "./misp";

/** The columns that tell an export in which every row is a threat. Any other table may hold honest rows too. */
const OF_AN_EXPORT = ["urlhauslink", "phishid"];
/** `[Adblock Plus]` is none. */
const JSON_START = /^\s*(?:\{\s*"|\[\s*[{\]])/;
const SNIFFED_CHARACTERS = 64 * 1024;

/** The records of a text file, of a gzip, or of each file in a zip. An error names the path. */
export async function* recordsOf(path: string): AsyncGenerator<FeedRecord> {
  const signature = (await buffer(createReadStream(path, { end: 3 }))).toString("hex");
  try {
    if (signature.startsWith("1f8b")) yield* await open(through(createReadStream(path), createGunzip()));
    else if (signature !== "504b0304") yield* await open(createReadStream(path));
    else {
      for await (const file of zip(path)) yield* await open(file);
    }
  } catch (cause) {
    throw new Error(`${path}: ${(cause as Error).message}`, { cause });
  }
}

async function* zip(path: string): AsyncGenerator<Bytes> {
  const archive = await openPromise(path);
  for await (const file of archive.eachEntry()) {
    if (!file.fileName.startsWith("__MACOSX/")) yield await archive.openReadStreamPromise(file);
  }
}

async function open(bytes: Bytes): Promise<AsyncIterable<FeedRecord>> {
  const [head, text] = await peek(decode(bytes), SNIFFED_CHARACTERS, ({ length }) => length);
  const start = head.join("");
  if (JSON_START.test(start)) return readMispJson(text);
  const [lines, misp] = [splitLines(text), findHeader(start, isMispHeader)];
  if (misp) return readMispCsv(lines, misp.delimiter);
  return readLines(lines, start.split(/[\r\n]/).some(exportHeaderOn));
}

/** What stands above an export's first header is a title. */
async function* readLines(lines: AsyncIterable<Line>, isExport: boolean): AsyncGenerator<FeedRecord> {
  let header: Header | undefined;
  for await (const { number: line, text, tooLong, isOpen } of lines) {
    if (!tooLong && !text.trim()) continue;
    const found = exportHeaderOn(text);
    header = found ?? header;
    const isHeading = found || (isExport && !header);
    const rules = isHeading ? [] : tooLong ? [{ address: null }] : header ? rulesOnRow(text, header) : rulesOn(text);
    yield { form: header ? "export" : "list", line, rules, isOpen };
  }
}

function exportHeaderOn(line: string): Header | undefined {
  if (!/phish.?id|urlhaus.?link/i.test(line)) return undefined;
  return findHeader(line, (cells) => {
    const names = cells.map(columnKey);
    return names.includes("url") && OF_AN_EXPORT.some((name) => names.includes(name));
  });
}

/** Row by row, so that a stray quote costs one entry. */
function rulesOnRow(line: string, { delimiter, cells: headings }: Header): Rule[] {
  if (/^(?:\s*#|[\s,;]*$)/.test(line)) return [];
  const { data, errors } = Papa.parse<string[]>(line, { delimiter });
  return [ruleFor(errors.length === 0 ? data[0][headings.map(columnKey).indexOf("url")] : undefined)];
}
