import { createGunzip } from "node:zlib";
import { decodeBuffer } from "encoding-sniffer";
import { SKIPPED } from "../core/document";
import { InputError } from "../core/input/target";
import { Chunk } from "./chunk";
import { readArchive, readFlatDocument } from "./document/archive";
import { readCalendar } from "./document/calendar";
import { readPage, readScriptFile } from "./document/page";
import { readPdf } from "./document/pdf";
import { readPicture } from "./document/picture";
import { readRtf } from "./document/rtf";
import type { Bytes, Context, Entries, Entry, Part, ReadOptions } from "./entry";
import { guarded, notRead, unreadable, withPart } from "./entry";
import { findFormat, type Format, SNIFFED_BYTES } from "./format";
import { inOrder, type Readings } from "./in-order";
import { checkNesting, UnpackBudget } from "./limits";
import { ChosenFields } from "./log/chosen-fields";
import { parseEml, splitMailbox } from "./mail/eml";
import { readMessage, readMessageParts } from "./mail/message";
import { parseMsg } from "./mail/outlook-msg";
import { signedContent } from "./mail/smime";
import { parseTnef } from "./mail/tnef";
import { counted, inChunks, outOfUtf16, peek, textOf, through, whole } from "./streams";
import { readText } from "./text/read-text";
import { reportUnsupported } from "./unsupported";

export interface InputFile extends ReadOptions, Pick<Part, "type">, Pick<Context, "lastHeader" | "readsAhead"> {
  name: string;
  bytes: Bytes;
  /** What stands for it where it holds no URL, if that is no error. */
  ifEmpty?: Entry[];
  /** Stands for `fields`, where the caller looks at what they have matched before the file ends. */
  chosen?: ChosenFields;
}

const READERS: Record<Format, (bytes: Bytes, context: Context) => Entries | Promise<Entries>> = {
  gzip: readGzip,
  zip: async (bytes, context) => readArchive(await whole(bytes), context),
  pdf: async (bytes, context) => readPdf(await whole(bytes), context),
  picture: async (bytes, context) => readPicture(await whole(bytes), context),
  msg: async (bytes, context) => readMessage(await parseMsg(await whole(bytes)), context),
  // winmail.dat is the rest of the message around it, and no message of its own.
  tnef: async (bytes, context) => readMessageParts(parseTnef(await whole(bytes)), context),
  eml: readEml,
  mbox: readMailbox,
  smime: readSigned,
  "flat-document": readFlatDocument,
  calendar: readCalendar,
  rtf: async (bytes, context) => readRtf(await whole(bytes), context.source),
  html: async (bytes, context) => readPage(decodeBuffer(await whole(bytes), { defaultEncoding: "utf-8" }), context),
  script: async (bytes, context) => readScriptFile(textOf(await whole(bytes)), context),
  program: readProgram,
  text: readText,
  linkless: (_, { source }) => (source.part ? [notRead(source, SKIPPED, "This kind of file holds no link.")] : []),
  binary: reportUnsupported,
};

/** Everything in a file, in its order. It never throws: what stops the reading becomes the last entry. */
export async function* readFile(
  { bytes, ifEmpty, chosen, ...file }: InputFile,
  maxMessageLinks = Infinity,
): AsyncGenerator<Entry> {
  const source = { file: file.name };
  const budget = Object.assign(new UnpackBudget(), { linksLeft: maxMessageLinks });
  const measured = counted(bytes, (length) => (budget.fileBytes += length));
  let messages = 0;
  let isEmpty = true;
  try {
    const fields = chosen ?? (file.fields ? new ChosenFields(file.fields) : undefined);
    const context = { ...file, fields, source, depth: 0, budget, nextMessage: () => ++messages, readPart };
    for await (const entry of await open(measured, context)) {
      isEmpty &&= "passed" in entry;
      yield entry;
    }
    if (isEmpty && ifEmpty) return yield* ifEmpty;
    fields?.check();
    if (isEmpty) throw new InputError("no-url-found", "No URL was found.");
  } catch (error) {
    yield unreadable(source, error);
  }
}

/** Everything in the files, so many entries at a time as are judged together. Small files share a chunk. */
export async function* readFiles(
  files: Iterable<InputFile> | AsyncIterable<InputFile>,
  { readsAhead = true } = {},
): AsyncGenerator<Entry[]> {
  const chunk = new Chunk();
  async function* readings(): Readings {
    for await (const file of files) yield readFile({ ...file, readsAhead });
  }
  for await (const entry of inOrder(readings(), readsAhead)) {
    chunk.add(entry);
    if (chunk.isFull) yield* chunk.take();
  }
  yield* chunk.take();
}

async function open(stream: Bytes, context: Context): Promise<Entries> {
  checkNesting(context.depth);
  const [head, bytes] = await peek(stream, SNIFFED_BYTES, (chunk) => chunk.length);
  return READERS[findFormat(Buffer.concat(head).subarray(0, SNIFFED_BYTES), context)](bytes, context);
}

function readPart({ name, type, content }: Part, around: Context): AsyncIterable<Entry> {
  const context = { ...around, source: withPart(around.source, name), name, type, depth: around.depth + 1 };
  return guarded(context.source, async () => {
    const bytes = await content();
    return open(bytes instanceof Uint8Array ? inChunks(bytes) : bytes, context);
  });
}

function readGzip(bytes: Bytes, context: Context): Promise<Entries> {
  const unpacked = counted(through(bytes, createGunzip()), (length) => context.budget.spend(length));
  const name = context.name.replace(/\.gz$/i, "").replace(/\.svgz$/i, ".svg");
  return open(unpacked, { ...context, name, depth: context.depth + 1 });
}

async function readSigned(bytes: Bytes, context: Context): Promise<Entries> {
  const content = signedContent(await whole(bytes));
  if (!content) return [notRead(context.source, SKIPPED, "A signature holds no link.")];
  const name = context.name.replace(/\.p7m$/i, "");
  return open(inChunks(content), { ...context, name, type: "message/rfc822", depth: context.depth + 1 });
}

async function readEml(saved: Bytes, context: Context): Promise<Entries> {
  const [bytes, isRecoded] = await outOfUtf16(saved);
  // A bounce quotes only the headers of what it returns.
  const hasNoBody = /^(?:text\/rfc822|message\/global)-headers$/.test(context.type ?? "");
  const mail = await parseEml(await whole(bytes), { isRecoded });
  return readMessage(hasNoBody ? { ...mail, fault: undefined } : mail, context);
}

async function readMailbox(saved: Bytes, context: Context): Promise<Entries> {
  const [bytes, isRecoded] = await outOfUtf16(saved);
  async function* read(content: () => Promise<Buffer>, number: number): AsyncGenerator<Entry> {
    // A message that cannot be parsed keeps its place and its number, and the next is still read.
    const message = await content()
      .then((raw) => parseEml(raw, { isRecoded }))
      .catch((fault: unknown) => ({ envelope: { headers: [] }, attachments: [], fault }));
    yield* readMessage(message, { ...context, nextMessage: () => number });
  }
  async function* readings(): Readings {
    for await (const content of splitMailbox(bytes))
      yield read(content, context.source.message ?? context.nextMessage());
  }
  return inOrder(readings(), context.readsAhead && !context.source.part);
}

async function* readProgram(bytes: Bytes, context: Context): AsyncGenerator<Entry> {
  yield* await readText(bytes, context);
  yield notRead(context.source, "unsupported-file", "This is a program. Only the links written out in it were read.");
}
