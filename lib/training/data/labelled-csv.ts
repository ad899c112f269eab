import * as z from "zod";
import type { RequestHeaders } from "../../core/input/target";
import { findTable, type TableRow } from "../../table";
import type { Row } from "../tasks/task";
import { dateReader } from "./dates";

const BENIGN = ["benign", "good", "legitimate", "legit", "normal", "norm", "safe", "clean", "harmless", "valid"];
const MALICIOUS = [
  ...["malicious", "bad", "phishing", "phish", "malware", "anomalous", "anom", "anomaly", "attack"],
  ...["defacement", "spam", "scam", "unsafe"],
];

export const LABEL_HELP = "Write 0, benign, good, legitimate or normal; or 1, malicious, bad, phishing or anomalous.";

/** Undefined for a label that does not say which class it means, such as `yes` or `-1`. */
export function readLabel(written: string): 0 | 1 | undefined {
  // A spreadsheet may have turned 1 into 1.0 or 1,00.
  const word = written
    .trim()
    .toLowerCase()
    .replace(/[.,]0+$/, "");
  if (word === "0" || BENIGN.includes(word)) return 0;
  return word === "1" || MALICIOUS.includes(word) ? 1 : undefined;
}

const headersSchema = z.record(z.string(), z.string());

function readHeaders(json: string, where: string): RequestHeaders {
  try {
    return headersSchema.parse(JSON.parse(json));
  } catch (cause) {
    throw new Error(`${where}: the headers must be a JSON object of strings, such as {"Cookie": "a=1"}.`, { cause });
  }
}

interface Format {
  /** The columns that tell it. */
  columns: string[];
  read(cell: TableRow["cell"]): Omit<Row, "label" | "headers" | "source"> & { label?: string; headers?: string };
}

const labelledBy = (column: string): Format => ({
  columns: ["url", column],
  read: (cell) => ({
    url: cell("url") ?? "",
    method: cell("method")?.trim().toUpperCase(),
    body: cell("body"),
    headers: cell("headers")?.trim(),
    label: cell(column),
    kind: cell("kind")?.trim().toLowerCase(),
    date: cell("date")?.trim(),
    action: cell("action"),
  }),
});

const feed = (columns: string[], kind: string, date: string): Format => ({
  columns: ["url", ...columns],
  read: (cell) => ({ url: cell("url") ?? "", label: "1", kind, date: cell(date)?.trim() }),
});

/** Kaggle's csic_database.csv, whose URL column holds the rest of the request line. */
const kaggleCsic: Format = {
  columns: ["url", "method", "content", "classification"],
  read: (cell) => ({
    url: (cell("url") ?? "").replace(/^https?:\/\/[^/ ]*| HTTP\/1\.[01]\s*$/g, "") || "/",
    method: cell("method")?.trim().toUpperCase(),
    body: cell("content")?.trim() ?? "",
    label: cell("classification"),
    kind: readLabel(cell("classification") ?? "") ? "anomaly" : undefined,
  }),
};

/** The first that fits wins, so that a label added to a feed's export overrules the feed. */
const FORMATS = [
  labelledBy("label"),
  kaggleCsic,
  feed(["phish_id"], "phishing", "submission_time"),
  feed(["urlhaus_link"], "malware", "dateadded"),
  ...["class", "classification", "type", "status", "ismalicious"].map(labelledBy),
];

/** Reads a CSV of `url,label`, Kaggle's CSV of CSIC 2010, or the CSV export of PhishTank or URLhaus. */
export function readLabelledCsv(text: string, file: string, source: string): Row[] {
  for (const { columns, read } of FORMATS) {
    const rows = findTable(text, file, columns)?.map(({ row, cell }): Row => {
      const { label: written = "", headers, ...rest } = read(cell);
      const sent = headers ? { headers: readHeaders(headers, `${file}, row ${row}`) } : {};
      const label = readLabel(written);
      if (label !== undefined) return { ...rest, ...sent, label, source };
      throw new Error(`${file}, row ${row}: the label ${JSON.stringify(written.trim())} is unknown. ${LABEL_HELP}`);
    });
    if (!rows) continue;
    const yearFirst = dateReader(rows.map(({ date = "" }) => date));
    for (const row of rows) row.date &&= yearFirst(row.date);
    return rows;
  }
  throw new Error(`${file} has no header with the columns url and label, and is no export of PhishTank or URLhaus.`);
}
