import type { PDFPageProxy } from "unpdf/pdfjs";
import { constants, inflateSync } from "node:zlib";
import type { getDocumentProxy } from "unpdf";
import type { Source } from "../../core/document";
import { InputError } from "../../core/input/target";
import { type Context, type Entry, found, guarded, notRead, type Part, withPart } from "../entry";
import { checkUnpackedSize, MAX_DOCUMENT_UNPACKED_BYTES, MAX_PDF_SECONDS, MAX_PICTURE_PIXELS } from "../limits";
import { findLinks, hasRealHost } from "../../core/input/prose/find-links";
import { isWebLink } from "../../core/input/prose/is-url";
import { readScriptFile } from "./page";
import { readPagePictures } from "./pdf-pictures";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

interface Embedded {
  filename: string;
  content: Uint8Array;
}

/** What pdf.js gives of an annotation. */
interface Annotation {
  unsafeUrl?: string;
  contentsObj?: { str: string };
  fieldValue?: unknown;
  file?: Embedded;
  actions?: Record<string, string[]>;
}

/** The target of any action, such as one that opens with the file or sends a form, which pdf.js does not show. */
const ACTION_TARGET = /\/(?:URI|F)\s*(?:\(((?:[^()\\]|\\.|\([^()]{0,200}\)){1,8192})\)|<([\da-f\s]{16,16384})>)/gis;
/** Acrobat's own functions that format a field. */
const FORMATS_A_FIELD = /^\s*AF\w+\([^()]*\);?\s*$/;
/** A line that ends in a link, and the first word of the next. */
const AT_LINE_END = /(:\/\/\S{1,2048})\n(?![a-z]+:\/\/)(?=(\S{1,2048}))/gi;
const REST_OF_A_LINK = /\w[.?=&%]\w|\//;

/** The links of a PDF's annotations, text, QR codes, scripts and actions, and the files in it. */
export async function* readPdf(content: Buffer, context: Context): AsyncGenerator<Entry> {
  const actionTargets = surveyStreams(content);
  const reader = new PdfReader(context);
  const entries: Entry[] = [];
  // Held until the end, so that the time limit does not run while the caller judges.
  for await (const entry of guarded(context.source, () => reader.read(content))) entries.push(entry);
  yield* entries;
  yield* reader.unseen(actionTargets, context.source);
  const script = reader.scripts.filter((each) => !FORMATS_A_FIELD.test(each)).join("\n;");
  // A form's script is no page that hides where it leads.
  if (script)
    yield* readScriptFile(script, { ...context, isAttachment: false, source: withPart(context.source, "script") });
  for (const part of reader.parts) yield* context.readPart(part, context);
}

class PdfReader {
  readonly scripts: string[] = [];
  readonly parts: Part[] = [];
  private readonly seen = new Set<string>();
  private lacksCharacterMap = false;

  constructor(private readonly context: Context) {}

  async *read(content: Buffer): AsyncGenerator<Entry> {
    const { source } = this.context;
    const pdf = await openPdf(content, () => (this.lacksCharacterMap = true));
    const deadline = Date.now() + MAX_PDF_SECONDS * 1000;
    try {
      for (let number = 1; number <= pdf.numPages; number++) {
        if (Date.now() > deadline) {
          throw new InputError(
            "too-slow",
            `The pages from ${number} on were not read within ${MAX_PDF_SECONDS} seconds.`,
          );
        }
        const at = withPart(source, `page ${number}`);
        yield* guarded(at, async () => this.readPage(await pdf.getPage(number), at));
      }
      this.addScripts(await pdf.getJSActions());
      for (const file of Object.values<Embedded>((await pdf.getAttachments()) ?? {})) this.addFile(file);
      if (this.lacksCharacterMap) {
        yield notRead(
          source,
          "unsupported-file",
          "Some of its text is in a Chinese, Japanese or Korean font that is not read.",
        );
      }
    } finally {
      await pdf.destroy();
    }
  }

  /** Each link is listed once, where it first stands. */
  unseen(urls: string[], source: Source): Entry[] {
    return urls.flatMap((url) => {
      const key = url.replace(/^https?:\/\/|\/$/gi, "");
      if (this.seen.has(key)) return [];
      this.seen.add(key);
      return found(source, { url });
    });
  }

  private async *readPage(page: PDFPageProxy, source: Source): AsyncGenerator<Entry> {
    const annotations: Annotation[] = await page.getAnnotations({ intent: "any" });
    for (const { unsafeUrl = "", contentsObj, fieldValue, file, actions } of annotations) {
      const written = findLinks([contentsObj?.str, fieldValue].join(" "));
      yield* this.unseen([...(isWebLink(unsafeUrl) ? [unsafeUrl] : []), ...written], source);
      this.addScripts(actions);
      if (file) this.addFile(file);
    }
    this.addScripts(await page.getJSActions());

    const { items } = await page.getTextContent();
    const text = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
    yield* this.unseen(linksInLines(text), source);

    for await (const entry of readPagePictures(page, { ...this.context, source })) {
      yield* "submission" in entry ? this.unseen([entry.submission.url], source) : [entry];
    }
    page.cleanup();
  }

  private addScripts(byEvent: object | null | undefined): void {
    for (const script of Object.values(byEvent ?? {}).flat()) this.scripts.push(script);
  }

  private addFile({ filename, content }: Embedded): void {
    this.parts.push({ name: filename || `embedded file ${this.parts.length + 1}`, content: () => content });
  }
}

/** A link that a line cuts inside its host is joined. After its host it may as well have ended, so both are read. */
function linksInLines(text: string): string[] {
  const joinedWhere = (goesOn: (next: string) => boolean): string =>
    text.replace(AT_LINE_END, (whole, start: string, next: string) =>
      !hasRealHost(`http${start}`) || goesOn(next) ? start : whole,
    );
  return [joinedWhere(() => false), joinedWhere((next) => REST_OF_A_LINK.test(next))].flatMap(findLinks);
}

async function openPdf(content: Buffer, onMissingCharacterMap: () => void): Promise<Pdf> {
  const { getDocumentProxy } = await import("unpdf");
  // Node.js 20 lacks this. Without it, pdf.js passes over all that a page draws after its first text.
  if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
    function value(this: ArrayBuffer, length: number): ArrayBuffer {
      return this.slice(0, length);
    }
    Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
      value,
      configurable: true,
      writable: true,
    });
  }
  /** All that pdf.js would load from elsewhere comes through here: fonts, character maps and picture decoders. */
  class NothingToLoad {
    async fetch({ kind }: { kind: string }): Promise<never> {
      if (kind === "cMapUrl") onMissingCharacterMap();
      throw new Error("Nothing is loaded.");
    }
  }
  const offline = { BinaryDataFactory: NothingToLoad, useWorkerFetch: false, useWasm: false, disableFontFace: true };
  try {
    // By default, an error would end a page in silence.
    return await getDocumentProxy(new Uint8Array(content), {
      ...offline,
      verbosity: 0,
      stopAtErrors: true,
      maxImageSize: MAX_PICTURE_PIXELS,
    });
  } catch (error) {
    if ((error as Error).name !== "PasswordException") throw error;
    throw new InputError("encrypted-file", "This PDF has a password, so it was not read.");
  }
}

/** Unpacks each stream once before pdf.js does, which has no limit of its own. Gives the targets of the actions. */
function surveyStreams(content: Buffer): string[] {
  const text = content.toString("latin1");
  const targets = targetsIn(text);
  const starts = [...text.matchAll(/(?<!end)stream\r?\n/g)];
  let unpackedBytes = 0;
  for (const [position, { index, 0: keyword }] of starts.entries()) {
    let stream: Buffer | null = content.subarray(index + keyword.length, starts[position + 1]?.index);
    const holdsObjects = text.slice(Math.max(0, index - 400), index).includes("/ObjStm");
    // A stream may be packed several times over.
    while ((stream = inflated(stream, MAX_DOCUMENT_UNPACKED_BYTES - unpackedBytes + 1))) {
      checkUnpackedSize((unpackedBytes += stream.length));
      if (holdsObjects) for (const target of targetsIn(stream.toString("latin1"))) targets.push(target);
    }
  }
  return targets;
}

function inflated(stream: Buffer, maxOutputLength: number): Buffer | null {
  if (stream.length < 3 || (stream[0] & 0x0f) !== 8 || stream.readUInt16BE(0) % 31 !== 0) return null;
  try {
    return inflateSync(stream, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    if (error instanceof RangeError) checkUnpackedSize(Infinity);
    return null;
  }
}

function targetsIn(objects: string): string[] {
  return [...objects.matchAll(ACTION_TARGET)]
    .map(([, literal, hex]) =>
      hex
        ? Buffer.from(hex.replace(/\s/g, ""), "hex").toString("latin1")
        : literal.replace(/\\(?:([0-7]{1,3})|\r?\n|(.))/gs, (_, octal, sign = "") =>
            octal ? String.fromCharCode(parseInt(octal, 8)) : sign,
          ),
    )
    .filter((target) => /^(?:https?:|ftp:|\\\\)[ -~]+$/i.test(target));
}
