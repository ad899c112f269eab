import { InputError, type Submission, type Target } from "./target";

/** Turns what a user submitted into the target to judge, or throws an InputError. */
export function readTarget({ url, method, body = "" }: Submission): Target {
  const text = url.trim();
  if (!text) throw new InputError("empty-url", "Enter a URL or a path.");
  if (/^[/?]/.test(text) && (method || !text.startsWith("//"))) {
    return { url: text, host: null, hostSpan: [0, 0], port: "", resource: text, body };
  }
  const [, scheme = "", authority, resource] = /^(https?:)?[/\\]*([^/\\?#]*)(.*)$/is.exec(text) ?? [];
  const address = `${scheme || "http:"}//${authority}`;
  const parsed = URL.canParse(address) ? new URL(address) : null;
  if (!parsed || (!scheme && !parsed.hostname.includes("."))) {
    throw new InputError("not-a-url", "This is not a URL or a path.");
  }
  const prefix = scheme ? `${parsed.protocol}//` : "";
  const hostSpan: [number, number] = [prefix.length, prefix.length + parsed.hostname.length];
  return { url: prefix + parsed.host + resource, host: parsed.hostname, hostSpan, port: parsed.port, resource, body };
}
