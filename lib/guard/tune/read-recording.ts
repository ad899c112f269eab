import { text } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import * as z from "zod";
import { SKIPPED } from "../../core/document";
import type { RequestHeaders, Submission } from "../../core/input/target";
import { ATTACK_KINDS } from "../../core/policy/exemption";
import type { Bytes } from "../../readers/entry";
import { type HarEntry, sentRequest } from "../../readers/log/har";
import { itemsOfJson } from "../../readers/log/json-document";
import { type InputFile, readFile } from "../../readers/read-file";
import { decode, peek, textOf, through } from "../../readers/streams";
import { splitLines } from "../../readers/text/lines";
import { columnKey, findHeader, findTable } from "../../table";

/** A guard's line for a request that it blocked, or would have. */
const lineSchema = z.object({
  reference: z.string(),
  client: z.string().nullable(),
  host: z.string().nullable(),
  route: z.string().startsWith("/"),
  attacks: z.array(
    z.object({
      location: z.enum(["path", "query", "fragment", "body", "header", "cookie"]),
      parameter: z.string().nullable(),
      kind: z.enum(ATTACK_KINDS),
      probability: z.number(),
    }),
  ),
  unread: z.array(z.string()),
});

/** One request to the site, one line of a guard, or what kept a record from being either. */
export type Recorded =
  | { request: Submission; client?: string; status?: number }
  | { line: z.infer<typeof lineSchema> }
  | { skipped: string };

const headersSchema = z.record(z.string(), z.string());

const UNREADABLE = { skipped: "are no requests that can be read" };
const PIECE_LENGTH = 64 * 1024;
const ORIGIN = /^[a-z]+:\/\/([^/?#]*)\/?/i;
/** The server's other lines, and npm's. */
const OF_THE_SERVER =
  /\{"level":"\w+","time":"[^"]*",(?:"method":"\w+","route"|"msg")|\{"name":"threat-sentinel"|^> |^\s*$/;

/** Reads a HAR, a CSV of requests, a guard's log or an access log. */
export async function* readRecording(file: InputFile): AsyncGenerator<Recorded> {
  const [chunks, bytes] = await peek(file.bytes, 64 * 1024, ({ length }) => length);
  const head = Buffer.concat(chunks);
  if (head[0] === 0x1f && head[1] === 0x8b)
    return yield* readRecording({ ...file, bytes: through(bytes, createGunzip()) });
  const start = textOf(head);
  const isTable = findHeader(start, (cells) => ["url", "headers"].every((name) => cells.map(columnKey).includes(name)));
  if (isTable) return yield* readTable(await text(decode(bytes)), file.name);
  yield* /^\s*\{\s*"log"\s*:\s*\{/.test(start) ? readHar(bytes, file.name) : readLog({ ...file, bytes });
}

/** As a guard would be asked about it. */
function asSent(request: Submission): Submission {
  return { ...request, url: request.url.replace(ORIGIN, "/"), method: request.method || "GET" };
}

function* readTable(table: string, file: string): Generator<Recorded> {
  for (const { row, cell } of findTable(table, file, ["url", "headers"])!) {
    let headers: RequestHeaders;
    try {
      headers = headersSchema.parse(JSON.parse(cell("headers")?.trim() || "{}"));
    } catch (cause) {
      throw new Error(`${file}, row ${row}: the headers must be a JSON object of strings.`, { cause });
    }
    yield {
      request: asSent({ url: cell("url")?.trim() ?? "", method: cell("method")?.trim(), headers, body: cell("body") }),
      client: cell("client"),
      status: Number(cell("status")) || undefined,
    };
  }
}

/** A page also calls other sites. The one with the most requests is taken for the guarded one. */
async function* readHar(bytes: Bytes, file: string): AsyncGenerator<Recorded> {
  const byHost = new Map<string, Recorded[]>();
  try {
    for await (const { value, path } of itemsOfJson(decode(bytes))) {
      const entry = path.startsWith("log.entries[") ? (value as HarEntry) : undefined;
      const request = entry && sentRequest(entry);
      const host = request && /^(?:http|ws)/.test(request.url) && ORIGIN.exec(request.url)?.[1];
      if (!host) continue;
      if (!byHost.has(host)) byHost.set(host, []);
      // A copy, since a slice of the file would keep the responses around it alive.
      byHost
        .get(host)!
        .push(structuredClone({ request: asSent(request), status: entry.response && Number(entry.response.status) }));
    }
  } catch (cause) {
    throw new Error(`${file} starts as a HAR, but is not a whole one.`, { cause });
  }
  const [site] = [...byHost].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  for (const [host, all] of byHost)
    yield* host === site ? all : all.map(() => ({ skipped: `went to another site than ${site}` }));
}

/** A guard's lines may stand among any others, as in a journal. */
async function* readLog(file: InputFile): AsyncGenerator<Recorded> {
  const lines: Recorded[] = [];
  function isAccessLine(text: string): boolean {
    const json = /\{".*"decision":"(?:would-)?block".*\}/.exec(text.slice(0, 64 * 1024))?.[0];
    const line = json && lineSchema.safeParse(parsed(json)).data;
    if (line) lines.push({ line });
    return !line && !OF_THE_SERVER.test(text);
  }
  async function* others(): Bytes {
    let kept = "";
    for await (const { text, tooLong } of splitLines(decode(file.bytes))) {
      if (tooLong) lines.push(UNREADABLE);
      else if (isAccessLine(text)) kept += `${text}\n`;
      if (kept.length < PIECE_LENGTH) continue;
      yield Buffer.from(kept);
      kept = "";
    }
    yield Buffer.from(kept);
  }
  for await (const entry of readFile({ ...file, name: file.name.replace(/\.gz$/, ""), bytes: others() })) {
    yield* lines.splice(0);
    if ("submission" in entry && (entry.submission.method || entry.submission.url.startsWith("/"))) {
      yield { request: asSent(entry.submission), client: entry.source.client, status: entry.source.status };
    } else if ("error" in entry && entry.error.code === "unreadable-file")
      throw new Error(`${file.name}: ${entry.error.message}`);
    else if (!("passed" in entry) && !("error" in entry && [SKIPPED, "no-url-found"].includes(entry.error.code))) {
      yield UNREADABLE;
    }
  }
  yield* lines;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
