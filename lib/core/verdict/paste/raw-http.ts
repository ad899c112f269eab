import type { RequestHeaders, Submission } from "../../input/target";

/** An attack may leave spaces in the target. Without its version, only a well-known method tells a request. */
const REQUEST_LINE =
  /^(?:([A-Z-]+) +((?:\/|https?:).*) HTTP\/[\d.]+ *|(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +(\/.*))$/;
const HEADER_LINE = /^([\w!#$%&'*+.^`|~-]+):(.*)$/s;
const PLAIN_HOST = /^[\w-]+(?:\.[\w-]+)+(?::\d{1,4})?$/;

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
