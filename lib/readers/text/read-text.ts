import type { Bytes, Context, Entries, Entry } from "../entry";
import { isJsonDocument, readJsonDocument } from "../log/json-document";
import { isLog, isUnknownLog, readLog, readUnknownLog } from "../log/read-log";
import { decode, peek } from "../streams";
import { delimitedRows } from "../table/delimited";
import { findDelimiter, isSaidToBeTable } from "../table/delimiter";
import { readTable } from "../table/table";
import { type Line, splitLines } from "./lines";
import { readListOrProse } from "./list";

const SAMPLE_LINES = 200;
const SAMPLE_CHARACTERS = 64 * 1024;

/** Tells JSON, a log, a table, a list and prose apart by how they start, and reads them as they come. */
export async function readText(bytes: Bytes, context: Context): Promise<Entries> {
  const [start, chunks] = await peek(decode(bytes), SAMPLE_CHARACTERS, (chunk) => chunk.length);
  if (await isJsonDocument(start.join(""))) return readJsonDocument(chunks, context);
  const [head, lines] = await peek(splitLines(chunks), SAMPLE_LINES, ({ text }) => (text.trim() ? 1 : 0.01));

  const asLog = (): Entries | null => (isLog(head, context) ? readLog(lines, context) : null);
  // A table may quote a request in each row, and the commas of a log's line are no table's.
  const known = isSaidToBeTable(context)
    ? ((await asTable(head, lines, context)) ?? asLog())
    : (asLog() ?? (await asTable(head, lines, context)));
  return (
    known ?? (isUnknownLog(head, context) ? readUnknownLog(lines, context) : readListOrProse(head, lines, context))
  );
}

async function asTable(
  head: Line[],
  lines: AsyncIterable<Line>,
  context: Context,
): Promise<AsyncIterable<Entry> | null> {
  const delimiter = await findDelimiter(head, context);
  return delimiter ? readTable(delimitedRows(lines, delimiter), context) : null;
}
