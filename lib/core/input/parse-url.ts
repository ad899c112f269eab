import { invisibleIn, trimAuthority } from "./debris";
import { unescaped } from "./decode";
import { hasKnownEnding, isIpAddress, readHost } from "./host";
import { InputError, type Target } from "./target";

const SCHEME = /^([a-z][a-z\d+.\t\r\n-]*):/i;
const SCHEMES_WITH_CONTENT = new Set(["javascript", "vbscript", "data"]);
const SCHEMES_WITH_HOST = new Set(["http", "https", "ws", "wss", "ftp", "ftps", "sftp", "smb", "file"]);
const OTHER_SCHEME = /^(?:[a-z][a-z\d+.-]*:\/\/|(?:mailto|tel|sms|sip|xmpp|blob|view-source):)/i;
const PATH = /^(?:\?|\/(?![/\\])|\.{1,2}(?:[/\\]|%2f|%5c))/i;
/** `index.php?id=1`, `shop/item?id=1`: no host, but plainly a request. */
const RELATIVE_REQUEST = /^[\w./-]+\?[^\s=]+=/;
const IGNORED_BY_BROWSERS = /[\t\r\n]/g;

/** Splits clean text where a browser would, but leaves the path, query and fragment as they were written. */
export function parseUrl(text: string): Target {
  if (PATH.test(text)) return hostless(text);
  const [prefix = "", name = ""] = SCHEME.exec(text) ?? [];
  const scheme = name.replace(IGNORED_BY_BROWSERS, "").toLowerCase();
  const rest = text.slice(prefix.length);
  if (SCHEMES_WITH_CONTENT.has(scheme)) return Object.assign(hostless(`${scheme}:${rest}`), { scheme });
  if (scheme === "file" ? /^[/\\]{2}[^/\\]/.test(rest) : SCHEMES_WITH_HOST.has(scheme)) {
    return withHost(scheme, rest) ?? refuse("This URL has no host, or a host or port that no browser would accept.");
  }
  if (OTHER_SCHEME.test(text)) {
    throw new InputError(
      "unsupported-scheme",
      "This kind of link does not lead to a web site, so it cannot be judged.",
    );
  }
  const target = withHost("", text);
  if (target && namesAHost(target, text)) {
    const isEmailAddress = /^[^:]+$/.test(target.userinfo) && !target.resource.startsWith("/");
    return isEmailAddress ? refuse("This is an e-mail address. To check its domain, enter the part after @.") : target;
  }
  if (text.startsWith("/") || RELATIVE_REQUEST.test(text)) return hostless(text);
  return refuse("This is not a URL or a path. Enter one such as https://example.com/page or /search?q=x.");
}

export function hostless(url: string): Target {
  return {
    url,
    scheme: "",
    userinfo: "",
    host: null,
    hostSpan: [0, 0],
    writtenHost: "",
    port: "",
    resource: url,
    method: undefined,
    body: "",
    headers: undefined,
    hidden: [],
    afterBackslash: undefined,
    wrappers: [],
  };
}

/** A changed copy, of the one hidden class that all targets share. For each other, V8 compiles the pipeline again. */
export function targetWith(target: Target, changes: Partial<Target>): Target {
  return Object.assign(hostless(""), target, changes);
}

function withHost(scheme: string, text: string): Target | null {
  const [, written, tail] = /^[/\\\t\r\n]*([^/\\?#]*)(.*)$/s.exec(text)!;
  const authority = (tail ? written : trimAuthority(written)).replace(IGNORED_BY_BROWSERS, "");
  const at = authority.lastIndexOf("@");
  const hostAndPort = authority.slice(at + 1);
  const [, writtenHost, writtenPort] = /^(.*?)(?::(\d*))?$/s.exec(hostAndPort)!;
  const host = readHost(writtenHost);
  if (!host || Number(writtenPort) > 65535) return null;
  const port =
    !writtenPort || Number(writtenPort) === (scheme === "https" ? 443 : 80) ? "" : String(Number(writtenPort));

  const userinfo = authority.slice(0, Math.max(at, 0)).replace(/:.+/s, ":***");
  const beforeHost = (scheme && `${scheme}://`) + (userinfo && `${userinfo}@`);
  const resource = /^\\|[\r\n]/.test(tail) ? tail.replace(/^[^?#]+/, straightenPath) : tail;
  return {
    url: beforeHost + host + (port && `:${port}`) + resource,
    scheme,
    userinfo,
    host,
    hostSpan: [beforeHost.length, beforeHost.length + host.length],
    writtenHost,
    port: port === "80" || port === "443" ? "" : port,
    resource,
    method: undefined,
    body: "",
    headers: undefined,
    hidden: writtenHost.includes("%") ? invisibleIn(unescaped(writtenHost)) : [],
    afterBackslash: /^\\[^/?#]*@([^/\\?#]*)/.exec(tail)?.[1],
    wrappers: [],
  };
}

/** Joins a path that was broken over lines. Backslashes turn only in a path that starts with one. */
function straightenPath(path: string): string {
  const joined = path.replace(/[\r\n]/g, "");
  return joined.startsWith("\\") ? joined.replaceAll("\\", "/") : joined;
}

/** Without a scheme, a browser's parser would also take `hello`, `3.14` and `report.pdf` for hosts. */
function namesAHost({ host, writtenHost, userinfo, resource }: Target, text: string): boolean {
  if (!host || /\s/.test(userinfo)) return false;
  const hasPath = resource.startsWith("/");
  if (isIpAddress(host)) {
    const isWhole = host.startsWith("[") || writtenHost.split(".").length >= 4;
    return isWhole || (hasPath && /^0x|^\d{8}|^127\./i.test(writtenHost));
  }
  if (/[^\w.-]|^\./.test(host)) return false;
  if (host === "localhost" || /^[\w.-]+:\d{2,5}(?:[/?#]|$)/.test(text)) return true;
  return host.includes(".") && (hasPath || text.startsWith("//") || hasKnownEnding(host));
}

function refuse(message: string): never {
  throw new InputError("not-a-url", message);
}

/** The path that a browser would ask a host for, with `../` resolved, less any final slash. */
export function resolvedPath(resource: string): string {
  // Without a first slash, as where an explanation has cut a word out, the path would run into the host.
  return new URL(`http://host/${resource.replace(/^[/\\]/, "")}`).pathname.replace(/\/$/, "");
}
