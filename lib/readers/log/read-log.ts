import type { Source } from "../../core/document";
import { type Context, type Entry, found, sourceWith } from "../entry";
import { findLinks } from "../../core/input/prose/find-links";
import type { LastHeader } from "../text/last-header";
import { badRow, type Line, LINE_TOO_LONG } from "../text/lines";
import type { ChosenFields } from "./chosen-fields";
import { byMeaning, type Plan, planFor, positionsOf } from "./field-names";
import { JsonReader } from "./json";
import { parseJsonLine } from "./json-line";
import { clientIn, isDnsAnswer, isOtherRecord, timeIn } from "./line-formats";
import { splitPrefix } from "./prefix";
import { isPeer, pairsIn, parseRecord, unknownLog, wordsIn } from "./records";
import { readRequest, unescaped } from "./request";

/** The header of IIS, CloudFront and other W3C logs, and Zeek's. It may come again, with other fields. */
const FIELDS_HEADER = /^#fields:?\s+(.+)/i;
/** Windows' DNS log starts with a legend, and may spell out each packet. */
const WINDOWS_DNS = /^DNS Server log file creation at | PACKET +[\dA-F]{8,16} (?:UDP|TCP) /;
/** A log may hold other messages, but a ticket that quotes a request or two is still prose. */
const SHARE_OF_A_LOG = 1 / 3;
const METHOD = /(?<![\w/-])(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)(?![\w-])/;
const PATH = /(?<=^|[\s"'|,;=[(>])\/[\w%.~?-]/;

export function isLog(head: Line[], { fields }: Context): boolean {
  if (head.some(({ text }) => FIELDS_HEADER.test(splitPrefix(text).message))) return true;
  if (WINDOWS_DNS.test(head.find(({ text }) => text.trim())?.text ?? "")) return true;
  return mostly(head, (text) =>
    Boolean(isJsonRecord(text) || isDnsAnswer(text) || isOtherRecord(text) || parseRecord(text, fields)),
  );
}

/** Whether lines record requests, in a format that is not known. Prose would see only their referrers. */
export function isUnknownLog(head: Line[], { fields }: Context): boolean {
  const isStamped = (text: string): boolean => timeIn(text) !== undefined || /\b\d{10}\b/.test(text);
  return mostly(head, (line) => {
    const text = line.slice(0, 2048);
    const signs = [METHOD.test(text), isStamped(text), clientIn(text) !== undefined].filter(Boolean).length;
    return (signs >= 2 || fields !== undefined) && PATH.test(text);
  });
}

export async function* readLog(
  lines: AsyncIterable<Line>,
  { source: file, fields, lastHeader }: Context,
): AsyncGenerator<Entry> {
  const reader = new LogReader(fields, lastHeader);
  for await (const line of lines) {
    const source = sourceWith(file, { line: line.number });
    if (line.tooLong) yield badRow(source, LINE_TOO_LONG);
    else if (!line.text.trim()) yield { passed: "blank" };
    else for (const entry of reader.read(line.text, source)) yield entry;
  }
}

/** Says that the log was not understood, and still judges the links and the paths that can be seen in it. */
export async function* readUnknownLog(lines: AsyncIterable<Line>, { source: file }: Context): AsyncGenerator<Entry> {
  yield unknownLog(file);
  for await (const { number, text, tooLong } of lines) {
    const source = sourceWith(file, { line: number });
    const paths = wordsIn(text).filter((word) => /^\/[^/\s]/.test(word));
    const links = [...paths, ...findLinks(text).filter((url) => !isPeer(url))];
    if (tooLong) yield badRow(source, LINE_TOO_LONG);
    else if (links.length === 0) yield { passed: text.trim() ? "text" : "blank" };
    for (const url of links) yield found(source, { url });
  }
}

/** The links of a line of prose, and the request that it quotes from a log. */
export function readLineOfProse(text: string, source: Source): Entry[] {
  const json = parseJsonLine(text);
  if (json) return new JsonReader().readLine(json, source);
  const logged = parseRecord(text);
  const request = logged && readRequest(logged, source);
  const judged = request && "submission" in request ? request.submission.url : "";
  const links = findLinks(text).filter((url) => !request || !(isPeer(url) || judged.includes(url)));
  return [...(request ? [request] : []), ...links.map((url) => found(source, { url }))];
}

/** A sentence may end in JSON too, but has no time. */
function isJsonRecord(text: string): boolean {
  const json = parseJsonLine(text);
  return json !== undefined && (!json.words || json.prefix !== "" || timeIn(json.words) !== undefined);
}

function mostly(head: Line[], fits: (text: string) => boolean): boolean {
  const texts = head.map(({ text }) => text.trim()).filter(Boolean);
  return texts.length > 0 && texts.filter(fits).length >= texts.length * SHARE_OF_A_LOG;
}

/** Reads the lines of one log, each in whichever format it has. */
class LogReader {
  private readonly json: JsonReader;
  private header?: { names: string[]; plan: Plan };
  private isWindowsDns = false;

  constructor(
    private readonly chosen?: ChosenFields,
    private readonly lastHeader?: LastHeader,
  ) {
    this.json = new JsonReader(chosen);
  }

  read(line: string, source: Source): Entry[] {
    const text = line.trim();
    const { message } = splitPrefix(line);
    if (message.trimStart().startsWith("#")) return this.readDirective(message.trim(), source);
    const json = parseJsonLine(text);
    if (json) return orPassed(this.json.readLine(json, source), "text");
    if (this.header) return this.readUnderHeader(message, source);
    this.isWindowsDns ||= WINDOWS_DNS.test(text);
    const logged = parseRecord(text, this.chosen);
    if (logged) return [readRequest(logged, source)];
    if (isDnsAnswer(text)) return [{ passed: "text" }];
    if (this.isOtherMessage(message)) return orPassed(linksOf(message, source), "text");
    // It may be a remark between quoted lines. The link in a broken request would be its referrer.
    const links = METHOD.test(text) || timeIn(text) ? [] : linksOf(text, source);
    return [badRow(source, "This is not a line of the log's format.", line), ...links];
  }

  /** Whether a line is in order and records no request, as a firewall's line about a packet does. */
  private isOtherMessage(text: string): boolean {
    if (this.isWindowsDns) return !/ Rcv \S+ +\w+ {1,3}Q /.test(text);
    return isOtherRecord(text) || (!METHOD.test(text) && !PATH.test(text) && pairsIn(text) !== undefined);
  }

  private readDirective(text: string, source: Source): Entry[] {
    const names = FIELDS_HEADER.exec(text)?.[1].split(/\s+/);
    if (!names) return orPassed(linksOf(text, source), "comment");
    this.header = { names, plan: planFor(names, this.chosen) };
    this.lastHeader?.note(text, (line) => valuesIn(splitPrefix(line).message, names).length === names.length);
    return [positionsOf(this.header.plan, "url", "host").length > 0 ? { passed: "heading" } : unknownLog(source)];
  }

  private readUnderHeader(line: string, source: Source): Entry[] {
    const { names, plan } = this.header!;
    if (positionsOf(plan, "url", "host").length === 0) return orPassed(linksOf(line, source), "text");
    const values = valuesIn(line, names);
    if (values.length !== names.length) {
      return [badRow(source, `The line has ${values.length} fields and the header ${names.length}.`, line)];
    }
    const logged = byMeaning(
      plan,
      values.map((value) => unescaped(value.trim().replace(/^"(.*)"$/s, "$1"))),
    );
    // IIS writes a space as a plus, and CloudFront as %20.
    if (!logged.agent?.includes(" ")) logged.agent &&= logged.agent.replace(/\+|%(?:25)?20/g, " ");
    return [readRequest(logged, source)];
  }
}

/** IIS leaves a quote in a query as it is, and a proxy quotes a field that holds a space. */
function valuesIn(line: string, names: string[]): string[] {
  return [line.split("\t"), line.trim().split(/ +/)].find(({ length }) => length === names.length) ?? wordsIn(line);
}

function linksOf(text: string, source: Source): Entry[] {
  return findLinks(text).flatMap((url) => (isPeer(url) ? [] : found(source, { url })));
}

function orPassed(entries: Entry[], passed: "text" | "comment"): Entry[] {
  return entries.length > 0 ? entries : [{ passed }];
}
