import { maskPasswords } from "@/lib/core/input/passwords";
import type { RequestHeaders } from "@/lib/core/input/target";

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

const SECRET_WORD =
  /pass(?:w|ph|code|key)|pwd|secret|token|credential|sess(?:ion|id)|api_?key|csrf|xsrf|signature|authorization|cookie|saml|assertion|card_?n/i;
const SECRET_SHORT_WORD = /^(?:pass|pw|key|auth|code|sig|sid|pin|t?otp|jwt|nonce|ticket|cv[cv]|ssn)\d?$/i;

/** What may follow a field's name, in each syntax that a request carries. The first that fits is the value. */
const VALUE_AFTER_NAME = [
  /(?<=;jsessionid)=(?<value>[^;?#]*)/,
  // An attribute, and a form or a query, which may stand inside JSON or XML.
  /(?<=\s[\w.-]+)="(?<value>[^"]*)"/,
  /(?:%5d)?=(?<value>(?:(?!"\s*[,}\]]|<\/)[^&\r\n])*)/,
  // A query inside a query.
  /(?:%(?:25)*5d)?(?<depth>%(?:25)*)3d(?<value>(?:(?!\k<depth>26)[^&"])*)/,
  // JSON and its looser kin, then JSON inside JSON, and inside a query.
  /["']?\s{0,80}:\s{0,80}\[?\s{0,80}(?<quote>["'])(?<value>(?:(?!\k<quote>)[^\\]|\\.)*)/,
  /"\s{0,80}:\s{0,80}(?<value>(?<number>\d+))/,
  /(?<quote>\\{1,7}"): ?\k<quote>(?<value>(?:(?!(?<!\\)\k<quote>).)*)/,
  /%22(?:%3a|:)(?:%20|\+)?%22(?<value>(?:(?!(?<!%5c)%22)[^&])*)/,
  // An XML element, and a section of a multipart body.
  /(?<=<[\w:.-]+)(?:\s[^<>]*)?>(?:<!\[CDATA\[)?(?<value>(?:(?!\]\]>)[^<])*)/,
  /(?<=name="[^"]{1,200})"\r?\n(?:.+\r?\n){0,4}\r?\n(?<value>.*)/,
].map((pattern) => new RegExp(pattern, "diy"));

/** An escape is no part of the word after it. */
const WORD = /%(?:25)*[\da-f]{2}|(?<word>[\w.[\]-]+)/gi;
/** A JSON Web Token, a UUID, or a long run of letters among digits that is no SQL literal. */
const TOKEN =
  /^eyJ[\w-]+\.[\w-]+\.|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![a-z\d])(?!0x)(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{20}/i;
const ORIGIN = /^(?:[a-z]+:\/\/)?(?:[^/?#]*@)?(?<host>[^/?#]*)/di;

/** Masks each password, token and cookie that `keeps` does not ask for, and leaves all else as it was written. */
export function maskSecrets<S extends Subject>(subject: S, keeps: (secret: Secret) => boolean): S {
  const hide = (secret: Secret, mask = MASK): string => (!secret.value.trim() || keeps(secret) ? secret.value : mask);

  function inText(text: string, where: string): string {
    let masked = "";
    let done = 0;
    for (const { index, groups } of text.matchAll(WORD)) {
      const { word } = groups!;
      if (!word || index < done) continue;
      const found = isSecretName(word) ? valueAt(text, index + word.length) : undefined;
      if (!found && !TOKEN.test(word)) continue;
      const [start, end] = found?.indices!.groups!.value ?? [index, index + word.length];
      const name = found ? word : `${word.slice(0, 6)}…`;
      const secret = { place: `${where} ${name}`, name, value: text.slice(start, end) };
      masked += text.slice(done, start) + hide(secret, found?.groups!.number && `"${MASK}"`);
      done = end;
    }
    return maskPasswords(masked + text.slice(done));
  }

  function inHeader(name: string, text: string): string {
    if (/^cookie$/i.test(name)) {
      // A piece without a name is the rest of the value before it.
      return text.replace(/(?:([^\s;=]+)=|(?=\S))((?:(?!; ?[^\s;=]+=).)*)(; ?)?/gs, (_, cookie = "", value, end = "") =>
        [cookie && `${cookie}=`, hide({ place: `Cookie ${cookie}`, name: cookie, value }), end].join(""),
      );
    }
    if (!isSecretName(name)) return inText(text, name);
    const [scheme = ""] = /^(?:basic|bearer|digest|negotiate|token) /i.exec(text) ?? [];
    return scheme + hide({ place: `Header ${name}`, name, value: text.slice(scheme.length) });
  }

  // The host is what the link detector learns from, however random it looks.
  const { url, body, headers } = subject;
  const [hostStart, hostEnd] = ORIGIN.exec(url)!.indices!.groups!.host!;
  return {
    ...subject,
    url: inText(url.slice(0, hostStart), "URL") + url.slice(hostStart, hostEnd) + inText(url.slice(hostEnd), "URL"),
    ...(headers && {
      headers: Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, inHeader(name, text)])),
    }),
    body: inText(body, "Body"),
  };
}

export function secretsIn(subject: Subject): Secret[] {
  const secrets: Secret[] = [];
  maskSecrets(subject, (secret) => secrets.push(secret) > 0);
  return secrets;
}

function isSecretName(name: string): boolean {
  return SECRET_WORD.test(name) || name.split(/[\W_]|(?<=[a-z])(?=[A-Z])/).some((word) => SECRET_SHORT_WORD.test(word));
}

function valueAt(text: string, position: number): RegExpExecArray | undefined {
  for (const pattern of VALUE_AFTER_NAME) {
    pattern.lastIndex = position;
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
  /\b(?:sleep|alert|eval|exec|system)\(/,
].map((pattern) => new RegExp(pattern, "i"));

/** For an attack that the detector missed, or one that was recorded without its place. */
export function looksLikeAttack({ value }: Secret): boolean {
  const decoded = value
    .replaceAll("+", " ")
    .replace(/%(?:25)*([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return ATTACK_SYNTAX.some((pattern) => pattern.test(decoded));
}
