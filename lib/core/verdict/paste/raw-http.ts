import type { RequestHeaders, Submission } from "../../input/target";

/** An attack may leave spaces in the target. Without its version, only a well-known method tells a request. */
const REQUEST_LINE =
  /^(?:([A-Z-]+) +((?:\/|https?:).*) HTTP\/[\d.]+ *|(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +(\/.*))$/;
const HEADER_LINE = /^([\w!#$%&'*+.^`|~-]+):(.*)$/s;
const PSEUDO_HEADER = /^[ \t]*:(?:authority|method|path|scheme)(?::|\s)/m;
const NAME_ALONE = /^(:?[\w-]+):?$/;
const PLAIN_HOST = /^[\w-]+(?:\.[\w-]+)+(?::\d{1,5})?$/;

/** A request as it goes over the wire, or as a proxy or a browser's tools show it. Null for any other text. */
export function readRawHttp(text: string): Submission | null {
  const [first, ...lines] = text.trimStart().split(/\r?\n/);
  const [method, target] = REQUEST_LINE.exec(first)?.slice(1).filter(Boolean) ?? [];
  if (!method) return null;
  const { headers, rest } = readHeaderLines(lines);
  const host = Object.entries(headers).find(([name]) => name.toLowerCase() === "host")?.[1] ?? "";
  const url = target.startsWith("/") && PLAIN_HOST.test(host) ? host + target : target;
  return { url, method, headers, body: rest.join("\n").trim() };
}

/** The headers of HTTP/2 and 3 as a browser's tools list them, with the text above them. Null for any other text. */
export function readHttp2(text: string): { request: Submission; above: string } | null {
  const start = text.search(PSEUDO_HEADER);
  if (start < 0) return null;
  const lines = withValuesBesideNames(text.slice(start).split(/\r?\n/));
  const pseudo = new Map<string, string>();
  const { headers, rest } = readHeaderLines(
    lines.filter((line) => {
      const [, name, value] = /^:(authority|method|path|scheme):(.*)$/s.exec(line) ?? [];
      // A second request's stay in the text, where they are judged as a body.
      return !name || pseudo.has(name) || !pseudo.set(name, value.trim());
    }),
  );
  const [host = "", path = "/", scheme = "https"] = ["authority", "path", "scheme"].map((name) => pseudo.get(name));
  const isPlain = PLAIN_HOST.test(host) && path.startsWith("/") && /^https?$/.test(scheme);
  const request = {
    url: isPlain ? `${scheme}://${host}${path}` : path,
    method: pseudo.get("method") || "GET",
    headers: isPlain || !host ? headers : { ...headers, host },
    body: rest.join("\n").trim(),
  };
  return { request, above: text.slice(0, start) };
}

/** Chrome copies a value on the line under its name, and Safari and Firefox after a tab. */
function withValuesBesideNames(lines: string[]): string[] {
  const isStacked = NAME_ALONE.test(lines[0].trim());
  const joined: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at].trim();
    if (!line && !isStacked) return [...joined, ...lines.slice(at)];
    const name = isStacked && NAME_ALONE.exec(line)?.[1];
    if (name) joined.push(`${name}: ${lines[++at] ?? ""}`);
    else joined.push(line.replace(/^(:?[\w-]+)(?:\t|(?<=^:\w+) )/, "$1: "));
  }
  return joined;
}

/** Reads up to the first line that is no header. A name that repeats has its values joined, as a server joins them. */
export function readHeaderLines(lines: string[]): { headers: RequestHeaders; rest: string[] } {
  const headers = new Map<string, string>();
  let name = "";
  let count = 0;
  for (const line of lines) {
    const header = HEADER_LINE.exec(line);
    if (!header && !(name && /^[ \t]+\S/.test(line))) break;
    name = header?.[1] ?? name;
    const separator = !header ? " " : /^cookie$/i.test(name) ? "; " : ", ";
    headers.set(name, [headers.get(name), (header?.[2] ?? line).trim()].filter(Boolean).join(separator));
    count++;
  }
  return { headers: Object.fromEntries(headers), rest: lines.slice(count) };
}
