import { unescaped } from "./decode";

const SCHEME_NAME = /(?:h\[?[tx*_]{1,2}\]?[px]|meow|(f[tx]p))(s|\[s\])?\]?/.source;
const SCHEME_END = / ?(?:[[({]:\/\/[\])}]|(?::|[[({]:[\])}]) ?(?:\[\/\/\]|\[\/\]\[\/\]|[/\\]{2})) ?/.source;
const DEFANGED_SCHEME = new RegExp(`^\\[?${SCHEME_NAME}${SCHEME_END}`, "i");
const ENCODED_WHOLE = /^h[tx]{2}ps?%3a%2f%2f/i;
const IN_RESOURCE = /[[({](\.|dot|:|:\/\/|@)[\])}]/gi;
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
  // Payloads hold brackets too (`${a[@]}`, `name(.)`), so after an intact host only `[.]` is taken for defanging.
  return (
    scheme +
    restored +
    (restored === authority ? resource.replaceAll("[.]", ".") : resource.replace(IN_RESOURCE, restoreSign))
  );
}

/** A URL copied out of JSON (`https:\/\/`) or out of another URL's query (`https%3A%2F%2F`). */
function undoEscaping(text: string): string {
  if (ENCODED_WHOLE.test(text)) return unescaped(text);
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
