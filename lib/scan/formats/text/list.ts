import { isIP } from "node:net";
import Papa from "papaparse";
import type { Context, Entry } from "../entry";
import { isSaidToBeTable } from "../table/delimiter";
import { isUrlHeading } from "../table/headings";
import { findLinks } from "./find-links";
import { cleaned } from "./is-url";
import { isPlainlyOneUrl, urlsInItem } from "./item";
import { badRow, type Line, LINE_TOO_LONG } from "./lines";

const COMMENT = /^(?:#|\/\/\s)/;

/** Reads a list, in which a line without a URL is a fault, or prose, in which it is not. */
export async function* readListOrProse(
  head: Line[],
  lines: AsyncIterable<Line>,
  context: Context,
): AsyncGenerator<Entry> {
  const headingLines = countHeadingLines(head, isSaidToBeTable(context));
  const items = head.slice(headingLines).filter(({ text }) => text.trim() && !COMMENT.test(text));
  const isList = items.length > 0 && items.filter(({ text }) => isListItem(text)).length >= items.length / 2;

  for await (const line of lines) {
    const source = { ...context.source, line: line.number };
    const text = line.text.trim();
    if (line.tooLong) yield badRow(source, LINE_TOO_LONG);
    else if (!text) yield { passed: "blank" };
    else if (isList && COMMENT.test(text)) yield { passed: "comment" };
    else {
      const isHeading = line.number <= headingLines || (text.endsWith(":") && !isListItem(text));
      const urls = isList && !isHeading ? urlsInItem(unquoted(text)) : findLinks(text);
      if (urls.length === 0) yield { passed: isHeading ? "heading" : "text" };
      for (const url of urls) yield { source, submission: { url } };
    }
  }
}

/** A table of one column may have any heading. In a plain list, only `URL` or `Link` tells one from a bad line. */
function countHeadingLines(head: Line[], isTable: boolean): number {
  const above = head.slice(
    0,
    Math.max(
      0,
      head.findIndex(({ text }) => isListItem(text)),
    ),
  );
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
