import type { Source } from "../../core/document";
import { MAX_BODY_BYTES, type Submission } from "../../core/input/target";
import { type Entry, found, notRead, sourceWith } from "../entry";
import { type Logged, readRequest, withLogFields } from "./request";

interface Named {
  name?: unknown;
  value?: unknown;
}

/** An entry of an HTTP Archive. */
export interface HarEntry {
  request: { method?: unknown; url?: unknown; headers?: unknown; postData?: { text?: unknown; params?: unknown } };
  response?: { status?: unknown; redirectURL?: unknown; headers?: unknown };
}

const REFRESH = /^[\d.]*\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i;
const BODY_TOO_LONG = `The body is longer than ${MAX_BODY_BYTES / 1024} KiB, so only the request's address was judged.`;

export function isHarEntry(record: object): record is HarEntry {
  return "startedDateTime" in record && "request" in record && typeof record.request === "object" && !!record.request;
}

/** The request as its server got it. */
export function sentRequest({ request: { method, url, headers: sent, postData } }: HarEntry): Submission {
  const headers = new Map<string, string>();
  for (const [written, value] of pairsOf(sent).filter(([name]) => !name.startsWith(":"))) {
    const name = written.toLowerCase();
    headers.set(name, headers.has(name) ? `${headers.get(name)}${name === "cookie" ? ";" : ","} ${value}` : value);
  }
  return {
    url: String(url).replace(/#.*/s, ""),
    method: String(method ?? ""),
    headers: Object.fromEntries(headers),
    body: String(postData?.text || new URLSearchParams(pairsOf(postData?.params))),
  };
}

/** The request with its body, and where its response sent the browser. */
export function readHarEntry(entry: HarEntry, logged: Logged, around: Source): Entry[] {
  const source = withLogFields(around, logged);
  const [{ response }, body] = [entry, logged.body ?? sentRequest(entry).body!];
  const isTooLong = Buffer.byteLength(body) > MAX_BODY_BYTES;
  const entries = [readRequest({ ...logged, body: isTooLong ? undefined : body }, around)];
  if (isTooLong) entries.push(notRead(source, "body-too-long", BODY_TOO_LONG, logged.url));

  const targets = pairsOf(response?.headers).map(([name, value]) =>
    /^location$/i.test(name) ? value : /^refresh$/i.test(name) && REFRESH.exec(value)?.[1],
  );
  const redirects = [response?.redirectURL, ...targets]
    .filter((target): target is string => typeof target === "string" && target !== "")
    .map((target) => (URL.canParse(target, logged.url) ? new URL(target, logged.url).href : target));
  const at = sourceWith(source, { column: "response.redirectURL" });
  return [...entries, ...[...new Set(redirects)].map((url) => found(at, { url }))];
}

function pairsOf(list: unknown): [string, string][] {
  const items: (Named | null)[] = Array.isArray(list) ? list : [];
  return items.map((item) => [String(item?.name ?? ""), String(item?.value ?? "")]);
}
