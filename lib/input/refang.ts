import { unescape } from "node:querystring";

const SCHEME_NAME = /(?:h\[?[tx*_]{1,2}\]?[px]|meow|(f[tx]p))(s|\[s\])?\]?/.source;
const SCHEME_END = / ?(?:[[({]:\/\/[\])}]|(?::|[[({]:[\])}]) ?(?:\[\/\/\]|\[\/\]\[\/\]|[/\\]{2})) ?/.source;
const DEFANGED_SCHEME = new RegExp(`^\\[?${SCHEME_NAME}${SCHEME_END}`, "i");
const SCHEME_IN_PROSE = new RegExp(`\\b${SCHEME_NAME}${SCHEME_END}`, "gi");
const ENCODED_WHOLE = /^h[tx]{2}ps?%3a%2f%2f/i;
const SQUARE_BRACKETED = /\[(\.|dot|:|:\/\/|\/|@)\]/gi;
const BRACKETED = / ?[[({] ?(\.|dot|:|@|at) ?[\])}] ?/gi;
const SPELLED_DOT = / (?:dot|\.) |\[\.|\.\]/gi;
const DEFANGED_SPELLING = /[[({ \\]/;
const SIGNS: Record<string, string> = { dot: ".", at: "@" };

/** Restores a URL that was spelled so that nobody would click it: `hxxps://bad[.]example`. */
export function refang(pasted: string): string {
  const text = undoEscaping(pasted).replace(DEFANGED_SCHEME, restoreScheme);
  if (!DEFANGED_SPELLING.test(text)) return text;
  const [, scheme, rest] = /^([a-z]+:[/\\]+|\/\/|)(.*)$/is.exec(text)!;
  const [, authority, resource] = /^([^/?#]*)(.*)$/s.exec(rest.replaceAll("[/]", "/"))!;
  const restored = refangAuthority(authority);
  // Round brackets are common in payloads, so they count only where the host was defanged with them too.
  const roundToo = restored !== authority && /[({]/.test(authority);
  const spelled = roundToo ? resource.replace(BRACKETED, restoreSign) : resource;
  return scheme + restored + spelled.replace(SQUARE_BRACKETED, restoreSign);
}

/** Restores the URLs in running text, by those spellings alone that prose never has for another reason. */
export function refangProse(text: string): string {
  return text
    .replace(SCHEME_IN_PROSE, restoreScheme)
    .replace(/ ?[[({](?:\.|dot)[\])}] ?/gi, (dot) => (dot.endsWith(" ") && !dot.startsWith(" ") ? dot : "."))
    .replace(SQUARE_BRACKETED, restoreSign);
}

/** A URL copied out of JSON (`https:\/\/`) or out of another URL's query (`https%3A%2F%2F`). */
function undoEscaping(text: string): string {
  if (ENCODED_WHOLE.test(text)) return unescape(text);
  return /^[a-z]+:\\\/\\\//i.test(text) ? text.replaceAll("\\/", "/") : text;
}

function refangAuthority(authority: string): string {
  // A browser reads `bad.example\.good.example` as bad.example, so `\.` is a dot only where every dot is escaped.
  const dotted = /(?<!\\)\./.test(authority) ? authority : authority.replaceAll("\\.", ".");
  return dotted.replace(BRACKETED, restoreSign).replace(SPELLED_DOT, ".");
}

function restoreScheme(_written: string, ftp: string | undefined, secure: string | undefined): string {
  return `${ftp ? "ftp" : "http"}${secure ? "s" : ""}://`;
}

function restoreSign(_written: string, sign: string): string {
  return SIGNS[sign.toLowerCase()] ?? sign;
}
