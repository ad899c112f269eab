import { isIP } from "node:net";
import Papa from "papaparse";
import type { Source } from "../../core/document";
import { type Context, type Entry, found, type Passed, sourceWith } from "../entry";
import { readLineOfProse } from "../log/read-log";
import { isSaidToBeTable } from "../table/delimiter";
import { isUrlHeading } from "../table/row";
import { cleaned } from "../../core/input/prose/is-url";
import { encodedBlockIn, isPlainlyOneUrl, urlsInItem, withEncodingChecked } from "./item";
import { badRow, type Line, LINE_TOO_LONG } from "./lines";

const COMMENT = /^(?:#|\/\/\s)/;
/** `{"url": …}` or `"GET /… HTTP/1.1"`, which no list item is. */
const FROM_A_LOG = /^\{"|"[A-Z]+ \S.* HTTP\//;

/** Reads a list, in which a line without a URL is a fault, or prose, in which it is not. */
export async function* readListOrProse(
  head: Line[],
  lines: AsyncIterable<Line>,
  context: Context,
): AsyncGenerator<Entry> {
  const headingLines = countHeadingLines(head, isSaidToBeTable(context));
  const lastHeading = head[headingLines - 1]?.number ?? 0;
  const items = head.slice(headingLines).filter(({ text }) => text.trim() && !COMMENT.test(text));
  const mostAreUrls = items.length > 0 && items.filter(({ text }) => isListItem(text)).length >= items.length / 2;

  function roleOf(text: string, number: number): Passed["passed"] | "item" {
    if (mostAreUrls && COMMENT.test(text)) return "comment";
    if (number <= lastHeading || (text.endsWith(":") && !isListItem(text))) return "heading";
    return mostAreUrls && !FROM_A_LOG.test(text) ? "item" : "text";
  }

  function readLine(text: string, source: Source): Entry[] {
    const role = roleOf(text, source.line!);
    if (role === "item") return urlsInItem(unquoted(text)).map((url) => found(source, { url }));
    const entries = [...readLineOfProse(text, source), ...encodedBlockIn(text, source)];
    return entries.length > 0 ? entries : [{ passed: role }];
  }

  for await (const line of lines) {
    const source = sourceWith(context.source, { line: line.number });
    const text = line.text.trim();
    if (line.tooLong) yield badRow(source, LINE_TOO_LONG);
    else if (!text) yield { passed: "blank" };
    else for (const entry of withEncodingChecked(readLine(text, source), text, source)) yield entry;
  }
}

/** A table of one column may have any heading. In a plain list, only `URL` or `Link` tells one from a bad line. */
function countHeadingLines(head: Line[], isTable: boolean): number {
  const firstItem = head.findIndex(({ text }) => isListItem(text));
  const above = head.slice(0, Math.max(0, firstItem));
  const named = above.findIndex(({ text }) => isUrlHeading(text)) + 1;
  return named || (isTable ? above.length : 0);
}

function isListItem(line: string): boolean {
  return isPlainlyOneUrl(line) || isIP(cleaned(line)) > 0;
}

/** A spreadsheet quotes the cells of even a single column. */
function unquoted(text: string): string {
  if (!text.startsWith('"')) return text;
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: "," });
  return errors.length === 0 && data[0].length === 1 ? data[0][0] : text;
}
