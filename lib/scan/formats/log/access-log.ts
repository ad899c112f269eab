import { isIP } from "node:net";
import { stripVTControlCharacters } from "node:util";
import { type Entry, SKIPPED, type Source } from "../entry";
import { badRow, type Line, LINE_TOO_LONG } from "../text/lines";

interface Logged {
  client?: string;
  time?: string;
  status?: number;
  /** `GET /path HTTP/1.1`, or whatever the client sent in its place. */
  request: string;
}

/** The common and combined formats, with anything before the time (a virtual host, syslog) or after the status. */
const COMMON_FORMAT = /^([^"]{1,512}(?:"" )?)\[([^[\]]{10,40})\] +"((?:[^"\\]|\\.)*)" +(\d{3}|-)(?:\s|$)/;
const REQUEST_LINE = /^([A-Z][A-Z_-]*) (.+?)(?: HTTP\/[\d.]+)?$/s;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", v: "\v" };

export function isAccessLog(head: Line[]): boolean {
  const lines = head.filter(({ text }) => text.trim());
  // A log may hold other messages, but a ticket that quotes a request or two is still prose.
  return lines.length > 0 && lines.filter(({ text }) => parseLine(text)).length >= lines.length / 3;
}

export async function* readAccessLog(lines: AsyncIterable<Line>, file: Source): AsyncGenerator<Entry> {
  for await (const { number, text, tooLong } of lines) {
    const logged = parseLine(text);
    if (logged) {
      const { client, time, status, request } = logged;
      yield readRequest(request, { ...file, line: number, client, time, status });
    } else if (tooLong) yield badRow({ ...file, line: number }, LINE_TOO_LONG);
    else if (text.trim()) yield badRow({ ...file, line: number }, "This is not a line of an access log.", text);
    else yield { passed: "blank" };
  }
}

function readRequest(request: string, source: Source): Entry {
  const [, method, target] = REQUEST_LINE.exec(request) ?? [];
  if (target === "*" || /^-?\s*$/.test(request)) {
    return { source, error: { code: SKIPPED, message: "The request names no path." }, input: request };
  }
  if (!target) return badRow(source, "The client sent something other than an HTTP request.", request);
  // Only CONNECT and an absolute URL name a host. Any other target was aimed at this server, as `../x` is.
  const standsAlone = method === "CONNECT" || /^(?:\/|[a-z]+:\/\/)/i.test(target);
  return { source, submission: { url: standsAlone ? target : `/${target}`, method } };
}

function parseLine(line: string): Logged | null {
  const text = line.trim();
  if (text.startsWith("{")) return parseJson(text);
  const [, before, time, request, status] = COMMON_FORMAT.exec(text) ?? [];
  if (!before) return null;
  const fields = stripVTControlCharacters(before)
    .trim()
    .split(/[\s,]+/);
  const client = fields.find((field) => isIP(field)) ?? fields.at(-3);
  return { client, time, status: Number(status) || undefined, request: unescapeRequest(request) };
}

/** Apache and nginx write quotes, controls and bytes above 127 as `\"`, `\n` and `\xHH`. */
function unescapeRequest(request: string): string {
  return request.replace(/((?:\\x[\dA-Fa-f]{2})+)|\\([nrtbv"\\])/g, (_, bytes?: string, letter = "") =>
    bytes ? Buffer.from(bytes.replaceAll("\\x", ""), "hex").toString() : (ESCAPES[letter] ?? letter),
  );
}

/** nginx's `escape=json` format, whose keys are by custom the names of its variables. */
function parseJson(text: string): Logged | null {
  let fields: Record<string, unknown>;
  try {
    fields = JSON.parse(text);
  } catch {
    return null;
  }
  const field = (...names: string[]): string | undefined =>
    names.map((name) => fields[name]).find((value) => typeof value === "string");
  const uri = field("request_uri");
  const request = uri ? `${field("request_method", "method") ?? "GET"} ${uri}` : field("request");
  if (request === undefined || !("status" in fields)) return null;
  const time = field("time_iso8601", "time_local", "time", "timestamp", "@timestamp");
  return { client: field("remote_addr"), time, status: Number(fields.status) || undefined, request };
}
