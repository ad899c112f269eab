import { InputError } from "../../../input/target";
import type { Context } from "../entry";
import { isUrl } from "../text/is-url";
import type { Line } from "../text/lines";
import type { Row } from "./cell";
import { delimitedRows } from "./delimited";
import { isUrlHeading } from "./headings";

const DELIMITERS = ["\t", ",", ";", "|"];

export function isSaidToBeTable({ name, column }: Context): boolean {
  return /\.[ct]sv$/i.test(name) || column !== undefined;
}

/** The delimiter of a table, or null for text that is none. */
export async function findDelimiter(head: Line[], context: Context): Promise<string | null> {
  const isDeclared = isSaidToBeTable(context);
  let best: { delimiter: string; evidence: number } | null = null;
  let doubt: string | null = null;

  for (const delimiter of DELIMITERS) {
    const rows: Row[] = [];
    for await (const row of delimitedRows(head, delimiter)) if (row.cells.length > 0) rows.push(row);
    const header = rows.find(({ cells, width }) => width! > 1 && cells.some(({ text }) => isUrlHeading(text)));
    const withUrls = rows.filter(({ cells }) => cells.some(({ text }) => isUrl(text)));
    const body = withUrls.length > 0 || !isDeclared ? withUrls : rows;
    const width = header?.width ?? commonestWidth(body);
    const alike = rows.filter((row) => row.width === width);
    const fits = isDeclared ? alike.length >= body.length / 2 : alike.length >= Math.max(2, rows.length * 0.6);
    if (width < 2 || !(fits || (header && withUrls.length > 0))) continue;

    // A header or a row with a URL can show that the delimiter is one. A bad line in a list cannot.
    const telling = alike.filter((row) => row === alike[0] || withUrls.includes(row));
    const mayBeList = telling.every((row) => mayBeOneUrl(head[row.line - 1].text, delimiter));
    if (mayBeList && !header && context.column === undefined) {
      if (isDeclared && alike.length > 1 && alike.length === rows.length) doubt = delimiter;
      continue;
    }
    const evidence = alike.length + (header ? head.length : 0);
    if (!best || evidence > best.evidence) best = { delimiter, evidence };
  }

  if (best || !doubt) return best?.delimiter ?? null;
  throw new InputError(
    "ambiguous-column",
    `Without a header, each "${doubt}" may end a cell or be part of a URL. Choose column 1 if this is a table, or name the file .txt if it is a list.`,
  );
}

function commonestWidth(rows: Row[]): number {
  const count = (width: number): number => rows.filter((row) => row.width === width).length;
  return [...new Set(rows.map(({ width }) => width!))].sort((a, b) => count(b) - count(a) || a - b)[0] ?? 0;
}

/** True for `maps.example/@52.5,13.4`. A delimiter after a bare host, or before a space, is no part of a URL. */
function mayBeOneUrl(line: string, delimiter: string): boolean {
  const text = line.trim();
  return delimiter !== "\t" && !text.startsWith('"') && !text.includes(`${delimiter} `) && isUrl(text);
}
