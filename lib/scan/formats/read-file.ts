import { createGunzip } from "node:zlib";
import { decodeBuffer } from "encoding-sniffer";
import { InputError } from "../../input/target";
import { linksInHtml } from "./document/html";
import { type Bytes, type Context, type Entry, unreadable } from "./entry";
import { findFormat, SNIFFED_BYTES } from "./format";
import { MAX_NESTING, UnpackBudget } from "./limits";
import { isAccessLog, readAccessLog } from "./log/access-log";
import { parseEml } from "./mail/eml";
import { readMessage } from "./mail/message";
import { parseMsg } from "./mail/outlook-msg";
import { counted, decode, inChunks, peek, through, whole } from "./streams";
import { delimitedRows } from "./table/delimited";
import { findDelimiter } from "./table/delimiter";
import { readTable } from "./table/table";
import { readWorkbook } from "./table/workbook";
import { splitLines } from "./text/lines";
import { readListOrProse } from "./text/list";

export interface InputFile {
  name: string;
  bytes: Bytes;
  /** The table column that holds the URLs: a name, or a number from 1. */
  column?: string;
}

const SAMPLE_LINES = 200;

/** Everything in a file, in its order. It never throws: what stops the reading becomes the last entry. */
export async function* readFile({ name, bytes, column }: InputFile): AsyncGenerator<Entry> {
  const source = { file: name };
  const budget = new UnpackBudget();
  const measured = counted(bytes, (length) => (budget.fileBytes += length));
  let isEmpty = true;
  try {
    for await (const entry of await open(measured, { source, name, column, depth: 0, budget })) {
      isEmpty &&= "passed" in entry;
      yield entry;
    }
    if (isEmpty) throw new InputError("no-url-found", "No URL was found.");
  } catch (error) {
    yield unreadable(source, error);
  }
}

async function open(stream: Bytes, context: Context): Promise<AsyncIterable<Entry> | Entry[]> {
  if (context.depth > MAX_NESTING) {
    throw new InputError("nested-too-deep", `Messages and archives are nested over ${MAX_NESTING} deep.`);
  }
  const [head, bytes] = await peek(stream, SNIFFED_BYTES, (chunk) => chunk.length);
  switch (findFormat(Buffer.concat(head).subarray(0, SNIFFED_BYTES), context.name)) {
    case "gzip": {
      const unpacked = counted(through(bytes, createGunzip()), (length) => context.budget.spend(length));
      return open(unpacked, { ...context, name: context.name.replace(/\.gz$/i, ""), depth: context.depth + 1 });
    }
    case "zip":
      return readWorkbook(await whole(bytes), context);
    case "msg":
      return readMessage(parseMsg(await whole(bytes)), context, readAttachment);
    case "eml":
      return readEml(await whole(bytes), context);
    case "html": {
      const links = linksInHtml(decodeBuffer(await whole(bytes), { defaultEncoding: "utf-8" }));
      return links.map(({ url, linkText }) => ({ source: context.source, submission: { url }, linkText }));
    }
    case "text":
      return openText(bytes, context);
    case "binary":
      throw new InputError("unsupported-file", "This is not text, a workbook, an e-mail or a gzip of one.");
  }
}

async function openText(bytes: Bytes, context: Context): Promise<AsyncIterable<Entry>> {
  const [head, lines] = await peek(splitLines(decode(bytes)), SAMPLE_LINES, ({ text }) => (text.trim() ? 1 : 0.01));
  if (isAccessLog(head)) return readAccessLog(lines, context.source);
  const delimiter = await findDelimiter(head, context);
  return delimiter ? readTable(delimitedRows(lines, delimiter), context) : readListOrProse(head, lines, context);
}

async function* readEml(content: Buffer, context: Context): AsyncGenerator<Entry> {
  for await (const message of parseEml(content)) yield* readMessage(message, context, readAttachment);
}

/** A bad attachment is reported, and the rest of its message is still read. */
async function* readAttachment(content: () => Uint8Array, context: Context): AsyncGenerator<Entry> {
  try {
    yield* await open(inChunks(content()), { ...context, depth: context.depth + 1 });
  } catch (error) {
    yield unreadable(context.source, error);
  }
}
