import { isWholeHost } from "../host";
import { parseUrl } from "../parse-url";
import { refang } from "../refang";
import { InputError, orInputError } from "../target";
import { cleaned, isAddressAndPort, isUrl } from "./is-url";
import { findEnd, SCHEME } from "./link-end";
import { isUsedAsCode } from "./word-of-code";

/** Chinese, Japanese and Thai put no space between a word and a link, nor Korean before a particle. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}ー]`;
const ANY_LETTER = String.raw`[\p{L}\p{M}\p{N}\p{Cf}_\-]`;
const LETTER = `(?:(?!${UNSPACED})${ANY_LETTER})`;
const DOT = String.raw`(?:[\[\(\{](?:\.|dot)[\]\)\}]|\[\.|\.\]|\\?\.)`;
const AT = String.raw`(?:@|[\[\(](?:@|at)[\]\)])`;
/** A host never starts with the words that stand before it: `请访问example.org`. */
const FIRST_LABEL = `(?:${LETTER}{1,80}${UNSPACED}{0,40}|(?<!${UNSPACED})${UNSPACED}{1,40})`;
const HOST = `${FIRST_LABEL}(?:${DOT}${ANY_LETTER}{1,80}){1,40}`;
const MAILBOX = `(?:\\+[\\w.]{0,64})?${AT}${HOST}`;
const NOT_MID_WORD = `(?<!${LETTER}|${LETTER}[./\\\\]|${AT})`;
const START = new RegExp(
  `(?<scheme>${SCHEME})|${NOT_MID_WORD}${HOST}(?<mailbox>${MAILBOX})?(?::\\d{1,5})?(?<path>[/?#])?`,
  "giu",
);
/** Whatever START finds has one of these, and no gap. They are far quicker to look for. */
const MARK = /[.:%][^ \t\r\n]|dot[\])}]/gi;
const GAP = /[ \t\r\n]|$/g;
const SPACED_MARK = / ?([[({]) ?(\.|dot|:) ?([\])}]) ?/gi;
const REAL_SCHEME = /^(?:https?|ftps?|javascript|vbscript|data):/i;
/** Enough to tell a scheme, or a path from the size of a network. */
const LOOK_AHEAD = 16;
/** Enough on each side of a name to tell code from a sentence. */
const CONTEXT = 32;

const UNSPACED_WORDS = new RegExp(`${UNSPACED}+`, "gu");
/** Markdown's `_this_`, `__this__` and `~~this~~`. */
const EMPHASIS = /(?<![\w~/=-])(_{1,3}|~{1,2})(?![\s_~])(.{1,2048}?)(?<![\s_~])\1(?![\w~])/g;
const AUTHORITY = /^(?:[^\s/\\?#]*:[/\\]+)?[^/\\?#]*/;

const RUN_ON = /^((?:[^\s/\\?#]*\/\/)?[^/\\?#]*\.[^/\\?#]*)\.(\p{L}+)$/u;
/** `java.io.File`, `System.Net.Http`. */
const QUALIFIED_NAME = /^(?:javax?|android|kotlin|scala|org|com|self|this)\.|^\p{Lu}\w*\.\p{Lu}\p{Ll}/u;
const FILE_TYPE =
  /^(?:conf|cfg|log|txt|bak|orig|old|tmp|crt|cer|pem|key|csr|db|zone|sql|tar|t?gz|json|xml|ya?ml|html?|php|js|csv|pdf|png|jpe?g|svg|docx?|xlsx?|eml|exe|dll|patch|diff|git|service|[ch])$/i;

interface Placed {
  link: string;
  start: number;
}

/**
 * The links in prose, as written. Linkifiers are made to miss what is unsafe to click (an underscore in a
 * host, `javascript:`, a `<script>` in a query, anything defanged), and those are the links that matter here.
 */
export function findLinks(prose: string): string[] {
  if (!mayHoldLink(prose)) return [];
  const text = prose.replace(SPACED_MARK, "$1$2$3");
  if (text.search(MARK) < 0) return [];
  const unglued = withoutGlue(text);
  const found = unglued === text ? linksIn(text) : bothReadings(linksIn(unglued), linksIn(text), text);
  return found.map(({ link }) => link);
}

/** Most cells and most runs of text are words and numbers, which this tells at once. */
export function mayHoldLink(text: string): boolean {
  return /[.:/%。．｡]|dot/i.test(text);
}

/** Whether words or marks stick to a host and leave it none: `https://example.org查看订单`. */
export function hasGluedHost(url: string): boolean {
  const [authority] = AUTHORITY.exec(url)!;
  return withoutGlue(authority) !== authority && !hasRealHost(url);
}

/** Puts spaces for what may stick to a link, so that every position stays. */
function withoutGlue(text: string): string {
  const blank = (glue: string): string => " ".repeat(glue.length);
  return text
    .replace(UNSPACED_WORDS, blank)
    .replace(EMPHASIS, (_, mark: string, inside: string) => blank(mark) + inside + blank(mark));
}

/**
 * Text cannot show whether what sticks to a link is part of it, so each reading that names a real host is kept:
 * `paypal.com中.evil.example` must not become only `paypal.com`.
 */
function bothReadings(cut: Placed[], uncut: Placed[], text: string): Placed[] {
  const cutAt = new Map(cut.map(({ start, link }) => [start, link]));
  const wholes = uncut.filter(({ start, link }) => {
    const unmarked = link.replace(/^_+/, "");
    if (unmarked !== link && cutAt.has(start + link.length - unmarked.length)) return false;
    const other = cutAt.get(start);
    return !other || other === link || hasRealHost(link) || !hasRealHost(other);
  });
  const wholeAt = new Map(wholes.map(({ start, link }) => [start, link]));
  const pieces = cut.filter(({ start, link }) => link !== wholeAt.get(start) && hasRealHost(link));
  // What follows the dot in `例え.example.jp` is the end of that link, and none of its own.
  const ends = new Set(wholes.filter(({ link }) => hasRealHost(link)).map(({ start, link }) => start + link.length));
  const own = pieces.filter(({ start, link }) => text[start - 1] !== "." || !ends.has(start + link.length));
  return [...own, ...wholes].sort((a, b) => a.start - b.start);
}

/** Whether a link's host is an IP address or has a known ending. */
export function hasRealHost(link: string): boolean {
  const url = cleaned(link);
  if (/^(?:javascript|vbscript|data):/i.test(url)) return true;
  const [authority] = AUTHORITY.exec(url)!;
  const target = orInputError(() => parseUrl(`http://${authority.replace(/^[a-z]+:[/\\]+/i, "")}/`));
  return !(target instanceof InputError) && isWholeHost(target.host!);
}

/** The host of `Pay at example.top.Track it…`, where a full stop lacks its space. */
function withoutNextSentence(link: string, after: string): string | undefined {
  const [, start, word] = RUN_ON.exec(link) ?? [];
  if (!start || /^[(=[<]/.test(after)) return undefined;
  const isSentence = /^\p{Lu}/u.test(word)
    ? !QUALIFIED_NAME.test(start) && (!hasRealHost(link) || /^(?!Com$|Net$|Org$)\p{Lu}\p{Ll}+$/u.test(word))
    : // No program's name has a hyphen, but a file's may.
      start.includes("-") && /^ \p{L}/u.test(after) && !hasRealHost(link);
  return isSentence && !FILE_TYPE.test(word) && isUrl(start) && hasRealHost(start) ? start : undefined;
}

/** A host with no scheme and no path. */
function isBareLink(host: string, text: string, start: number): boolean {
  if (!isUrl(host) || isAddressAndPort(host)) return false;
  const [name] = host.split(":");
  const end = start + name.length;
  const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
  return /^www\./i.test(name) || !isUsedAsCode(name, before, after);
}

/** Gives START's first match from a place on, having tried only the words with a mark. The places must not go back. */
function startsIn(text: string): (from: number) => RegExpExecArray | null {
  let [start, end] = [0, 0];
  return (from) => {
    for (; ; from = end) {
      if (from >= end) {
        MARK.lastIndex = from;
        const mark = MARK.exec(text);
        if (!mark) return null;
        for (start = mark.index; start > end && !" \t\r\n".includes(text[start - 1]);) start--;
        GAP.lastIndex = mark.index;
        end = GAP.exec(text)!.index;
      }
      START.lastIndex = Math.max(0, from - start);
      const match = START.exec(text.slice(start, end));
      if (match) return Object.assign(match, { index: start + match.index });
    }
  };
}

function linksIn(text: string): Placed[] {
  const links: Placed[] = [];
  const nextStart = startsIn(text);
  for (let from = 0, match = nextStart(from); match; match = nextStart(from)) {
    const { scheme, mailbox, path } = match.groups!;
    from = match.index + match[0].length;
    if (mailbox && path !== "/") continue;
    // A bracket before the scheme may be part of its defanging, as in `[http]://`.
    const start = match.index + (scheme?.startsWith("[") && !/^\[[a-z]+\]/i.test(scheme) ? 1 : 0);
    const opening = text.slice(start, from + LOOK_AHEAD);
    const isLink = scheme
      ? REAL_SCHEME.test(refang(opening))
      : mailbox || (path ? isUrl(opening) : isBareLink(match[0], text, start));
    const end = isLink && (scheme || path) ? findEnd(text, start) : from;
    const link = text.slice(start, end);
    const beforeSentence = (isLink || !scheme) && !mailbox && withoutNextSentence(link, text.slice(end, end + 2));
    if (beforeSentence) {
      links.push({ link: beforeSentence, start });
      // `https://example.com.Click` is also a link as it stands, since `.click` is an ending.
      if (scheme && hasRealHost(link)) links.push({ link, start });
      from = end;
      continue;
    }
    if (!isLink) {
      // A link may start at its end: `see.https://…`. Two units on, to clear a surrogate pair.
      from = Math.max(start + 2, from - "javascript".length);
      continue;
    }
    // "Links start with https://" names a scheme, not a link.
    if (!scheme || /:[/\\]*[^/\\]/.test(refang(link))) links.push({ link, start });
    from = Math.max(end, from);
  }
  return links;
}
