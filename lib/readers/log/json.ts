import type { Source } from "../../core/document";
import { type Entry, found, sourceWith, unreadable } from "../entry";
import { findLinks } from "../../core/input/prose/find-links";
import { urlsInValue, withEncodingChecked } from "../text/item";
import type { ChosenFields } from "./chosen-fields";
import { isPeer, isRequest, parseRecord, unknownLog } from "./records";
import { byMeaning, type Fields, planFor, positionsOf } from "./field-names";
import { isHarEntry, readHarEntry } from "./har";
import { type JsonLine, parseJsonLine } from "./json-line";
import { timeIn } from "./line-formats";
import { HTTP_METHOD, isGiven, QUERY, readRequest, withLogFields } from "./request";

/** Deeper than this, JSON is made to exhaust the stack. */
export const MAX_JSON_DEPTH = 100;
/** A record of a log has dozens of fields. A larger object holds records, or is something else. */
const MAX_RECORD_FIELDS = 1000;
/** A key is mostly a field's name, and `host.id` or `user.name` is no site. */
const FIELD_NAME =
  /^[\w.]+\.(?:id|name|email|host|info|app|page|link|site|int|date|data|group|zone|network|run|py|rs)$/i;
/** In a program's message about itself, `/etc/caddy/Caddyfile` is a file that it opened, and no request. */
const FILE_PATH = /^(?:\/\.?[\w@-][\w.@-]*)+\/?$/;

/** Reads the values of one file: as the records of a log where they are such, and otherwise string by string. */
export class JsonReader {
  private hasSaidUnknown = false;
  private hasPrefix = false;
  private entries: Entry[] = [];

  constructor(private readonly chosen?: ChosenFields) {}

  read(value: unknown, source: Source, path = ""): Entry[] {
    [this.entries, this.hasPrefix] = [[], false];
    this.visit(value, source, path, 0);
    return this.entries;
  }

  readLine(line: JsonLine, source: Source): Entry[] {
    this.entries = [];
    this.visitLine(line, source, 0);
    return this.entries;
  }

  private visitLine({ value, prefix, words }: JsonLine, source: Source, depth: number): void {
    this.hasPrefix = prefix !== "" || words !== "";
    const around = this.hasPrefix
      ? sourceWith(source, { time: timeIn(words) ?? timeIn(prefix) ?? source.time })
      : source;
    for (const url of findLinks(words)) this.entries.push(found(around, { url }));
    this.visit(value, around, source.column ?? "", depth);
  }

  private visit(value: unknown, source: Source, path: string, depth: number): void {
    if (typeof value === "string") return this.visitString(value, sourceWith(source, { column: path || undefined }));
    if (typeof value !== "object" || value === null) return;
    // Whoever can write a field of a log must not be able to end its reading.
    if (depth > MAX_JSON_DEPTH) this.entries.push(unreadable(source, `its JSON is nested over ${MAX_JSON_DEPTH} deep`));
    else if (Array.isArray(value))
      value.forEach((item, index) => this.visit(item, source, `${path}[${index}]`, depth + 1));
    else this.visitObject(value, source, path, depth);
  }

  private visitObject(object: object, around: Source, path: string, depth: number): void {
    const journaled = journalMessage(object);
    if (journaled !== undefined) return this.visitString(journaled, sourceWith(around, { column: "MESSAGE" }));
    const { names, values } = flattened(object);
    const plan = planFor(names.length > MAX_RECORD_FIELDS ? [] : names, this.chosen);
    const logged = byMeaning(plan, values);
    const read = new Set(
      positionsOf(plan, "client", "server")
        .filter((at) => isPeer(values[at]))
        .map((at) => values[at]),
    );

    if (isRequest(logged, plan)) {
      if (isHarEntry(object)) return readHarEntry(object, logged, around).forEach((entry) => this.entries.push(entry));
      const entry = readRequest(logged, around);
      this.entries.push(entry);
      // The other fields of a log are about its request. Those of an alert that has a method and a URL may say more.
      const url = "submission" in entry ? entry.submission.url : "";
      if (plan.isKnown || url.startsWith("/") || (!url && isGiven(logged.method))) return;
      for (const at of positionsOf(plan, "url", "host", "agent")) read.add(values[at]);
      for (const at of positionsOf(plan, "authority")) if (url.includes(values[at])) read.add(values[at]);
    } else if (!this.hasSaidUnknown && seemsRequest(values) && !hasKnownTarget(names)) {
      this.hasSaidUnknown = true;
      this.entries.push(unknownLog(around));
    }
    if (seemsRequest(values)) for (const value of values.filter(isPeer)) read.add(value);
    else if (this.hasPrefix || isLoggersRecord(names)) {
      const targets = positionsOf(plan, "url").filter((at) => !names[at].endsWith("file.path"));
      for (const [at, value] of values.entries()) if (FILE_PATH.test(value) && !targets.includes(at)) read.add(value);
    }

    const source = logged.client && isPeer(logged.client) ? withLogFields(around, logged) : around;
    for (const [key, value] of Object.entries(object)) {
      const inner = path ? `${path}.${key}` : key;
      if (!FIELD_NAME.test(key)) for (const url of findLinks(key)) this.entries.push(found(source, { url }));
      if (!read.has(value)) this.visit(withoutValues(value, read), source, inner, depth + 1);
    }
  }

  /** Docker and other collectors wrap each line of a log, itself JSON or not, in a string. */
  private visitString(text: string, source: Source): void {
    for (const line of text.split("\n").map((each) => each.trim())) {
      const inner = parseJsonLine(line);
      const logged = inner ? undefined : parseRecord(line, this.chosen?.isByNumber ? undefined : this.chosen);
      if (inner) this.visitLine(inner, source, MAX_JSON_DEPTH / 2);
      else if (logged) this.entries.push(readRequest(logged, source));
      else {
        const links = urlsInValue(line).map((url) => found(source, { url }));
        for (const entry of withEncodingChecked(links, line, source)) this.entries.push(entry);
      }
    }
  }
}

/** The other fields of `journalctl -o json` are about the process. It lists the bytes of a message with colours. */
function journalMessage(record: object): string | undefined {
  if (!("__CURSOR" in record && "MESSAGE" in record)) return undefined;
  return Array.isArray(record.MESSAGE) ? Buffer.from(record.MESSAGE).toString() : String(record.MESSAGE);
}

function isLoggersRecord(names: string[]): boolean {
  return [/^(?:msg|message)$/i, /^(?:level|severity|@?timestamp|ts|time)$/i].every((usual) =>
    names.some((name) => usual.test(name)),
  );
}

/** A path, beside a method, or beside an address and a query. */
function seemsRequest(values: string[]): boolean {
  if (!values.some((value) => /^\/[^/\s]|^\/$/.test(value))) return false;
  return (
    values.some((value) => HTTP_METHOD.test(value)) ||
    (values.some(isPeer) && values.some((value) => QUERY.test(value)))
  );
}

/** Then the records inside it will be read. */
function hasKnownTarget(names: string[]): boolean {
  return names.some((name) => positionsOf(planFor([name]), "url").length > 0);
}

/** A nested object, less the strings that were read as part of the record around it. */
function withoutValues(value: unknown, read: Set<string>): unknown {
  if (read.size === 0 || typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const kept = Object.entries(value).filter(([, inner]) => !read.has(inner));
  return Object.fromEntries(kept.map(([key, inner]) => [key, withoutValues(inner, read)]));
}

/** `{ "request": { "uri": "/" } }` has the field `request.uri`. So has a list of `{ "name", "value" }`, as in HAR. */
function flattened(object: object, fields: Fields = { names: [], values: [] }, prefix = "", depth = 0): Fields {
  for (const [key, written] of Object.entries(object)) {
    // A framework may log a query taken apart.
    const value = key === "query" && isFlat(written) ? String(new URLSearchParams(written)) : written;
    if (value === null || depth > 4 || fields.names.length > MAX_RECORD_FIELDS) continue;
    if (typeof value !== "object" || (Array.isArray(value) && typeof value[0] === "string")) {
      fields.names.push(prefix + key);
      fields.values.push(
        Array.isArray(value) ? value.filter((item) => typeof item === "string").join(", ") : String(value),
      );
    } else if (!Array.isArray(value)) flattened(value, fields, `${prefix}${key}.`, depth + 1);
    else if (key === "headers") {
      const named = value
        .filter((item) => typeof item?.name === "string")
        .map((item) => [item.name, item.value ?? null]);
      flattened(Object.fromEntries(named), fields, `${prefix}${key}.`, depth + 1);
    }
  }
  return fields;
}

function isFlat(value: unknown): value is Record<string, string> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  return Object.values(value).every((each) => typeof each !== "object");
}
