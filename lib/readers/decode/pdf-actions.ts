import { constants, inflateSync } from "node:zlib";
import { MAX_SCRIPT_LENGTH } from "../limits";
import { type Content, failure } from "./job";

const STRING = String.raw`\((?<literal>[^()\\]*(?:(?:\\.|\([^()\\]*\))[^()\\]*)*)\)|<(?<hex>[\da-fA-F\s]*)>`;
/** The target of an action or of a form, a script, or a field's value. Each may stand in an object of its own. */
const ENTRY = new RegExp(String.raw`/(?<key>URI|U?F|JS|V)\s*(?:${STRING}|\s(?<object>\d+) \d+ R)`, "gs");
const OBJECT_START = /(?<=[\r\n])(\d+) \d+ obj\s*/g;
const STRING_OBJECT = new RegExp(STRING, "sy");
const STREAM_START = /<<(?<dictionary>(?:(?!endobj).){0,1000}?)>>\s*stream\r?\n/sy;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };
const WEB_TARGET = /^\s*(?:https?:|ftp:|\\\\)[^\p{Cc}]+$/iu;

/**
 * What the actions of a PDF lead to and run, wherever they hang: on the file, a page, a bookmark, a field or another
 * action. PDFium has functions for only a few of those places, so this reads the objects as they are written.
 */
export function* actionsIn(pdf: Buffer): Generator<Content> {
  const objects = pdf.toString("latin1");
  const starts = new Map<string, number>();
  for (const { 0: start, 1: number, index } of objects.matchAll(OBJECT_START)) starts.set(number, index + start.length);
  const matchAt = (pattern: RegExp, at: number): RegExpExecArray | null =>
    Object.assign(pattern, { lastIndex: at }).exec(objects);

  const seen = new Set<string>();
  for (const { 0: entry, groups } of objects.matchAll(ENTRY)) {
    if (seen.has(entry)) continue;
    seen.add(entry);
    const { key, object } = groups!;
    const at = starts.get(object) ?? objects.length;
    const string = object ? matchAt(STRING_OBJECT, at)?.groups : groups;
    const stream = !string && (key === "JS" || key === "V") && matchAt(STREAM_START, at);
    if (!string && !stream) continue;
    const bytes = stream ? unpacked(stream, pdf) : bytesOf(string!);
    if (!bytes) yield failure("unsupported-file", "A script or a field of the PDF is too long, or is oddly packed.");
    else if (key === "JS") yield { script: textOf(bytes) };
    else if (key === "V") yield { text: textOf(bytes) };
    else if (WEB_TARGET.test(textOf(bytes))) yield { target: textOf(bytes).trim() };
  }
}

function bytesOf({ literal, hex }: Record<string, string | undefined>): Buffer {
  if (hex !== undefined) return Buffer.from(hex.replace(/\s/g, ""), "hex");
  const unescaped = literal!.replace(/\\(?:([0-7]{1,3})|\r?\n|(.))/gs, (_, octal, sign = "") =>
    octal ? String.fromCharCode(parseInt(octal, 8)) : (ESCAPES[sign] ?? sign),
  );
  return Buffer.from(unescaped, "latin1");
}

function unpacked({ 0: start, index, groups }: RegExpExecArray, pdf: Buffer): Buffer | undefined {
  const data = pdf.subarray(index + start.length);
  if (!groups!.dictionary.includes("/Filter")) return data.subarray(0, data.indexOf("\nendstream"));
  if (!/\/Filter\s*(?:\/FlateDecode|\[\s*\/FlateDecode\s*\])/.test(groups!.dictionary)) return undefined;
  if (groups!.dictionary.includes("/DecodeParms")) return undefined;
  try {
    return inflateSync(data, { maxOutputLength: MAX_SCRIPT_LENGTH, finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return undefined;
  }
}

function textOf(bytes: Buffer): string {
  return new TextDecoder(bytes[0] === 0xfe ? "utf-16be" : bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
}
