import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { decodeBuffer } from "encoding-sniffer";
import Papa from "papaparse";
import { sha256 } from "../../host/bundle-files";
import type { Card } from "../../core/engine/card";
import { readHost, sharedHostOf } from "../../core/input/host";
import { DomainHistory } from "../../core/sites/history";
import { findTable } from "../../table";
import type { ListedSite, Row } from "../tasks/task";
import { readCsic } from "./csic";
import { readLabel, readLabelledCsv } from "./labelled-csv";
import { honestLinksOf, readMails } from "./mail-rows";

type DataFile = Card["data"][number];

const DATA_EXTENSION = /\.(csv|tsv|txt)(\.gz)?$/i;
const MAILS = /\.jsonl(\.gz)?$/i;
const RAW_HTTP = /^\s*(GET|POST|PUT) \S+ HTTP\/1\.[01]\r?\n/;

function filesAt(path: string): string[] {
  if (!existsSync(path)) throw new Error(`${path} does not exist.`);
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => DATA_EXTENSION.test(name));
  if (names.length === 0) throw new Error(`${path} holds no .csv, .tsv or .txt file, plain or gzipped.`);
  return names.sort().map((name) => join(path, name));
}

/** PhishTank's JSON export is a list of records, and URLhaus's is such a list for each id. */
function asCsv(json: string): string {
  return Papa.unparse(Object.values(JSON.parse(json) as object).flat());
}

function open(path: string): { bytes: Buffer; text: string; describe(rows: number): DataFile } {
  const stored = readFileSync(path);
  try {
    const bytes = /\.gz$/i.test(path) ? gunzipSync(stored) : stored;
    const decoded = decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 3 });
    const text = /\.json(\.gz)?$/i.test(path) ? asCsv(decoded) : decoded;
    return { bytes, text, describe: (rows) => ({ file: basename(path), sha256: sha256(stored), rows }) };
  } catch (error) {
    throw new Error(`${path} cannot be read: ${(error as Error).message}.`, { cause: error });
  }
}

/** Reads labelled CSVs, and CSIC 2010's raw requests, from files and folders. */
export function readData(paths: string[]): { rows: Row[]; files: DataFile[] } {
  const read = paths.flatMap(filesAt).map((path) => {
    const { bytes, text, describe } = open(path);
    const source = basename(path).replace(DATA_EXTENSION, "");
    const rows = MAILS.test(path)
      ? honestLinksOf(readMails(text, path), source)
      : RAW_HTTP.test(text)
        ? readCsic(bytes, source)
        : readLabelledCsv(text, path, source);
    return { rows, file: describe(rows.length) };
  });
  return { rows: read.flatMap(({ rows }) => rows), files: read.map(({ file }) => file) };
}

/** Reads a `rank,domain` list of well-known domains. */
export function readPopular(path: string): { ranks: Map<string, number>; file: DataFile } {
  const { text, describe } = open(path);
  const ranks = new Map<string, number>();
  const table = findTable(text, path, ["rank", "domain"]);
  if (!table) throw new Error(`${path} has no header with the columns rank and domain.`);
  for (const { row, cell } of table) {
    const rank = Number(cell("rank"));
    if (!(rank >= 1)) throw new Error(`${path}, row ${row}: the rank is not a number from 1 up.`);
    ranks.set((cell("domain") ?? "").trim().toLowerCase(), rank);
  }
  return { ranks, file: describe(ranks.size) };
}

/** Reads lists of sites, with a column `domain` or `url`, and perhaps one for their `kind`. */
export function readSites(paths: string[]): { sites: ListedSite[]; files: DataFile[] } {
  const read = paths.flatMap(filesAt).map((path) => {
    const { text, describe } = open(path);
    const table = findTable(text, path, ["domain"]) ?? findTable(text, path, ["url"]);
    if (!table) throw new Error(`${path} has no header with a column domain or url.`);
    const sites = table.flatMap(({ cell }) => {
      const host = readHost((cell("domain") ?? cell("url") ?? "").trim().replace(/^\w+:\/\/|\/$/g, ""));
      const kind = cell("kind")?.trim().toLowerCase() ?? "";
      return host && readLabel(cell("label") ?? "0") === 0 ? [{ host, kind }] : [];
    });
    return { sites, file: describe(sites.length) };
  });
  return { sites: read.flatMap(({ sites }) => sites), files: read.map(({ file }) => file) };
}

/** Reads a list of the domains that were in use before a year. It has millions of lines, so it is not read as a table. */
export function readHistory(path: string, before: number): { history: DomainHistory; file: DataFile } {
  const { text, describe } = open(path);
  const [header, ...lines] = text
    .trim()
    .toLowerCase()
    .split(/\s*\n\s*/);
  if (header !== "domain") throw new Error(`${path} must have one column, with the header domain.`);
  // A tenant's age is never asked.
  const domains = lines.filter((domain) => !sharedHostOf(domain));
  return { history: DomainHistory.from(domains, before), file: describe(lines.length) };
}
