import { InputError } from "../../core/input/target";
import { type Bytes, type Context, type Entries, type Entry, guarded } from "../entry";
import { isJsonDocument, readJsonDocument } from "../log/json-document";
import { isLog, isUnknownLog, readLog, readUnknownLog } from "../log/read-log";
import { decode, peek, startingWith } from "../streams";
import { delimitedRows } from "../table/delimited";
import { findDelimiter, isSaidToBeTable } from "../table/delimiter";
import { hasUrl } from "../table/row";
import { readTable } from "../table/table";
import { type Block, hasFence, splitAtFences } from "./fences";
import { type Line, LINE_TOO_LONG, splitLines } from "./lines";
import { readListOrProse } from "./list";

const SAMPLE_LINES = 200;
const SAMPLE_CHARACTERS = 64 * 1024;
/** What a fence may call data. A program in one is read as prose. */
const DATA_LANGUAGE = /^(?:[ct]sv|\w*json\w*|har|\w*logs?|te?xt|plain\w*|)$/;

/** Tells JSON, a log, a table, a list and prose apart by how they start, and reads them as they come. */
export async function readText(bytes: Bytes, context: Context): Promise<Entries> {
  const [start, chunks] = await peek(decode(bytes), SAMPLE_CHARACTERS, (chunk) => chunk.length);
  if (await isJsonDocument(start.join(""))) return readJsonDocument(chunks, context);
  return (hasFence(start.join("")) ? readMarkdown : readLines)(splitLines(chunks), context);
}

async function* readMarkdown(lines: AsyncIterable<Line>, context: Context): AsyncGenerator<Entry> {
  for await (const block of splitAtFences(lines)) yield* guarded(context.source, () => readBlock(block, context));
}

/** Data in a fence is read as a file of its own would be. */
async function readBlock({ language, lines: all }: Block, around: Context): Promise<Entries> {
  if (language === undefined || !DATA_LANGUAGE.test(language)) return readListOrProse([], all, around);
  const context = /^[ct]sv$/.test(language) ? { ...around, name: `.${language}` } : around;
  const [head, lines] = await peek(all, SAMPLE_CHARACTERS, ({ text }) => text.length + 1);
  if (!(await isJsonDocument(head.map(({ text }) => `${text}\n`).join("")))) return readLines(lines, context);
  return readJsonDocument(rejoined(lines), context, head[0].number);
}

async function* rejoined(lines: AsyncIterable<Line>): AsyncGenerator<string> {
  for await (const { text, tooLong } of lines) {
    if (tooLong) throw new InputError("file-too-large", LINE_TOO_LONG);
    yield `${text}\n`;
  }
}

async function readLines(all: AsyncIterable<Line>, context: Context): Promise<Entries> {
  let [head, lines] = await peek(all, SAMPLE_LINES, ({ text }) => (text.trim() ? 1 : 0.01));
  const first = head.find(({ text }) => text.trim());
  const missing = first && (await context.lastHeader?.missingAbove(first.text));
  if (missing) {
    const header = { number: 0, text: missing, tooLong: false };
    [head, lines] = [[header, ...head], startingWith(header, lines)];
  }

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
  if (!delimiter) return null;
  return readTable(delimitedRows(lines, delimiter), context, ({ line, width }) =>
    context.lastHeader?.note(head.find(({ number }) => number === line)?.text ?? "", async (text) => {
      const { value: row } = await delimitedRows([{ number: 1, text, tooLong: false }], delimiter).next();
      return row.width === width && hasUrl(row);
    }),
  );
}
