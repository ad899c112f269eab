import { maskPasswords } from "@/lib/core/input/passwords";
import type { RequestHeaders } from "@/lib/core/input/target";
import { isPlainHeader, isPlainName, isSwitch, readsAsWords } from "./plainly-harmless";

const MASK = "***";

/** What a correction is about. */
export interface Subject {
  url: string;
  method: string;
  headers?: RequestHeaders;
  body: string;
}

export interface Secret {
  /** Where it stands, such as `Cookie session`. */
  place: string;
  name: string;
  value: string;
}

/** What may follow a field's name, in each syntax that a request carries. The first that fits is the value. */
const VALUE_AFTER_NAME = [
  /(?<=;jsessionid)=(?<value>[^;?#]*)/,
  // An attribute, and a form or a query, which may stand inside JSON or XML.
  /(?<=\s[\w.-]+)(?<!form-data; name)=(?<quote>["'])(?<value>(?:(?!\k<quote>)[^])*)\k<quote>/,
  /(?<!form-data; name)(?:%5[bd])*=(?<value>(?:(?!"\s*[,}\]]|<\/)[^&\r\n])*)/,
  // A query inside a query.
  /(?:%(?:25)*5d)?(?<depth>%(?:25)*)3d(?<value>(?:(?!\k<depth>26)[^&"])*)/,
  // JSON and its looser kin, then JSON inside JSON, and inside a query.
  /"\s{0,80}:\s{0,80}\[(?<value>(?<unquoted>(?:"(?:[^"\\]|\\.)*"|[^"{}[\]])*))\]/,
  /["']?\s{0,80}:\s{0,80}\[?\s{0,80}(?<quote>["'])(?<value>(?:(?!\k<quote>)[^\\]|\\.)*)/,
  /"\s{0,80}:\s{0,80}(?<value>(?<unquoted>-?\d[\d.]*))/,
  /(?:\\{1,7}"|%22)(?::|%3a)(?: |%20|\+)?(?<value>\d+)/,
  /(?:\\{1,7}")?: ?(?<quote>\\{1,7}")(?<value>(?:(?!(?<!\\)\k<quote>).)*)/,
  /%22(?:%3a|:)(?:%20|\+)?%22(?<value>(?:(?!(?<!%5c)%22)[^&])*)/,
  // An XML element, and a section of a multipart body.
  /(?<=<[\w:.-]+)(?:\s[^<>]*)?>(?:<!\[CDATA\[)?(?<value>(?:(?!\]\]>)[^<])*)/,
  /(?<=name="[^"]{1,200})"\r?\n(?:.+\r?\n){0,4}\r?\n(?<value>.*)/,
  // A line of YAML or of plain text.
  /(?<=(?:^|\n) {0,80}(?!content-)[\w.-]+): +(?<value>[^\s{[].*)/,
].map((pattern) => new RegExp(pattern, "diy"));

/** The escape of a sign is no part of the word after it. That of a letter is. */
const WORD = /%(?:25)*[0-7][\da-f]|(?<word>(?:[\p{L}\p{N}_.[\]-]|%[89a-f][\da-f])+)/giu;
/** The start of a URL or of JSON, whose own fields are looked at one by one. */
const HOLDS_FIELDS = /^(?:\/|%2f|[a-z]+(?::\/\/|%3a%2f%2f)|\{\s*\\*"|%7b%22)/i;
const BEFORE_HOST = /(?::\/\/|%3a%2f%2f)$/i;
const ORIGIN = /^(?:[a-z]+:\/\/)?(?:[^/?#]*@)?(?<host>[^/?#]*)/di;

type Hide = (secret: Secret, masked?: string) => string;
const hideAll: Hide = (_, mask = MASK) => mask;

/** `isInValue` says that the text is one field's value, which has been asked about as a whole. */
function inText(text: string, where: string, hide: Hide, isInValue = false): string {
  const isMultipart = /^content-disposition:/im.test(text);
  let masked = "";
  let done = 0;
  function put(start: number, end: number, replacement: string): void {
    masked += text.slice(done, start) + replacement;
    done = end;
  }

  for (const { index, groups } of text.matchAll(WORD)) {
    const { word: name } = groups!;
    if (!name || index < done) continue;
    const before = text.slice(Math.max(0, index - 9), index);
    const isBoundary = isMultipart && name.startsWith("--") && /(?:^|\n)$/.test(before);
    const wordEnd = index + name.length;
    if (!readsAsWords(name) && !isBoundary && !BEFORE_HOST.test(before)) {
      put(index, wordEnd, hide({ place: `${where} ${name.slice(0, 6)}…`, name, value: name }));
    }

    const isPlain = isPlainName(name);
    const found = isPlain && isInValue ? undefined : valueAt(text, wordEnd);
    const { value, unquoted } = found?.groups ?? {};
    if (!value?.trim() || isSwitch(name, value) || (isPlain && HOLDS_FIELDS.test(value))) continue;
    const [start, end] = found!.indices!.groups!.value!;
    // An element's attributes stand between its name and its value.
    put(wordEnd, start, inText(text.slice(wordEnd, start), where, hide, true));
    const secret = { place: `${where} ${name}`, name, value };
    const rest = isPlain ? inPlainValue(secret) : MASK;
    put(start, end, rest === value ? value : hide(secret, unquoted && rest === MASK ? `"${MASK}"` : rest));
  }
  return masked + text.slice(done);
}

/** Markup or SQL in a search is what a false alarm is about, and its `a=b` is no field. */
function inPlainValue(secret: Secret): string {
  if (!looksLikeAttack(secret)) return inText(secret.value, "", hideAll, true);
  return secret.value.replace(WORD, (match, word?: string) => (!word || readsAsWords(word) ? match : MASK));
}

/** For words that have no fields to choose among, such as a subject. */
export function maskText(text: string): string {
  return maskPasswords(text).replace(/\S+/g, (word) => inText(word, "", hideAll, true));
}

/** Masks each value that is not plainly harmless, unless `keeps` asks for it. Names and syntax stay as written. */
export function maskSecrets<S extends Subject>(subject: S, keeps: (secret: Secret) => boolean): S {
  const hide: Hide = (secret, mask = MASK) => (!secret.value.trim() || keeps(secret) ? secret.value : mask);
  const inPart = (text: string, where: string): string => maskPasswords(inText(text, where, hide));

  function inHeader(name: string, text: string): string {
    if (/^cookie$/i.test(name)) {
      // A piece without a name is the rest of the value before it.
      return text.replace(/(?:([^\s;=]+)=|(?=\S))((?:(?!; ?[^\s;=]+=).)*)(; ?)?/gs, (_, cookie = "", value, end = "") =>
        [cookie && `${cookie}=`, hide({ place: `Cookie ${cookie}`, name: cookie, value }), end].join(""),
      );
    }
    if (isPlainHeader(name)) return maskPasswords(text);
    if (/^referer$/i.test(name) && HOLDS_FIELDS.test(text)) return inPart(text, name);
    const [scheme = ""] = /^(?:basic|bearer|digest|negotiate|token) /i.exec(text) ?? [];
    return scheme + hide({ place: `Header ${name}`, name, value: text.slice(scheme.length) });
  }

  // The host is what the link detector learns from, however random it looks.
  const { url, body, headers } = subject;
  const [hostStart, hostEnd] = ORIGIN.exec(url)!.indices!.groups!.host!;
  return {
    ...subject,
    url: inPart(url.slice(0, hostStart), "URL") + url.slice(hostStart, hostEnd) + inPart(url.slice(hostEnd), "URL"),
    ...(headers && {
      headers: Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, inHeader(name, text)])),
    }),
    body: inPart(body, "Body"),
  };
}

export function secretsIn(subject: Subject): Secret[] {
  const secrets: Secret[] = [];
  maskSecrets(subject, (secret) => secrets.push(secret) > 0);
  return secrets;
}

function valueAt(text: string, position: number): RegExpExecArray | undefined {
  // A name may end in signs, as `Password*` does.
  const [signs] = /^[!$*@)]*(?=["=])|/.exec(text.slice(position, position + 4))!;
  for (const pattern of VALUE_AFTER_NAME) {
    pattern.lastIndex = position + signs.length;
    const found = pattern.exec(text);
    if (found) return found;
  }
}

/** Syntax that attacks need, and that a password hardly has. Single odd signs are common in passwords. */
const ATTACK_SYNTAX = [
  /['")]\s*(?:(?:or|and|union|having|order)[\s('"/]|--|\/\*|\|\|)|\b(?:or|and|union|select)\s.*(?:[=(]|select|from)/,
  /<(?:script|svg|img|iframe|body|!entity)|\bon[a-z]{4,}\s*=|javascript:/,
  /\.\.[/\\]|\/etc\/|\/bin\//,
  /\$\{.+\}|\{\{.+\}\}|\$\([a-z].*\)|[;|&`]\s*(?:[a-z]+ [-/h]|(?:id|ls|whoami)\b)/,
  /\b(?:sleep|pg_sleep|benchmark|alert|eval|exec|system)\(|\bwaitfor\s+delay|;\s*(?:drop|select|insert|update|delete)\s/,
  /<\?php|<%=|\b(?:file|php|gopher|dict|expect):\/\/|\/\/(?:169\.254\.|127\.|localhost)|\*\)\(|\\(?:windows|boot\.ini)/,
].map((pattern) => new RegExp(pattern, "i"));

/** For an attack that the detector missed, or one that was recorded without its place. */
export function looksLikeAttack({ value }: Secret): boolean {
  const decoded = value
    .replaceAll("+", " ")
    .replace(/%(?:25)*([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return ATTACK_SYNTAX.some((pattern) => pattern.test(decoded));
}
