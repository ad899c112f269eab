import { refang } from "../../../input/refang";
import { isUrl } from "./is-url";
import { findEnd, SCHEME } from "./link-end";

/** Chinese, Japanese and Thai put no space between a word and a host. */
const LETTER = String.raw`(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{M}\p{N}\p{Cf}_\-])`;
const DOT = String.raw`(?:[\[\(\{](?:\.|dot)[\]\)\}]|\[\.|\.\]|\\?\.)`;
const AT = String.raw`(?:@|[\[\(](?:@|at)[\]\)])`;
const HOST = `${LETTER}{1,80}(?:${DOT}${LETTER}{1,80}){1,40}`;
const START = new RegExp(
  `(?<scheme>${SCHEME})|(?<!${LETTER}|${LETTER}[./\\\\]|${AT})${HOST}(?<mailbox>(?:\\+[\\w.]{0,64})?${AT}${HOST})?(?::\\d{1,5})?(?<path>[/?#])?`,
  "giu",
);
const SPACED_MARK = / ?([[({]) ?(\.|dot|:) ?([\])}]) ?/gi;
const REAL_SCHEME = /^(?:https?|ftps?|javascript|vbscript|data):/i;
/** Enough to tell a scheme, or a path from the size of a network. */
const LOOK_AHEAD = 16;

/**
 * The links in prose, as written. Linkifiers are made to miss what is unsafe to click (an underscore in a
 * host, `javascript:`, a `<script>` in a query, anything defanged), and those are the links that matter here.
 */
export function findLinks(prose: string): string[] {
  const text = prose.replace(SPACED_MARK, "$1$2$3");
  const links: string[] = [];
  START.lastIndex = 0;
  for (let match = START.exec(text); match; match = START.exec(text)) {
    const { scheme, mailbox, path } = match.groups!;
    if (mailbox && path !== "/") continue;
    // A bracket before the scheme may be part of its defanging, as in `[http]://`.
    const start = match.index + (scheme?.startsWith("[") && !/^\[[a-z]+\]/i.test(scheme) ? 1 : 0);
    const opening = text.slice(start, START.lastIndex + LOOK_AHEAD);
    const isLink = scheme ? REAL_SCHEME.test(refang(opening)) : mailbox || isUrl(path ? opening : match[0]);
    if (!isLink) {
      // A link may start at its end: `see.https://…`. Two units on, to clear a surrogate pair.
      START.lastIndex = Math.max(start + 2, START.lastIndex - "javascript".length);
      continue;
    }
    const end = scheme || path ? findEnd(text, start) : START.lastIndex;
    const link = text.slice(start, end);
    // "Links start with https://" names a scheme, not a link.
    if (!scheme || /:[/\\]*[^/\\]/.test(refang(link))) links.push(link);
    START.lastIndex = Math.max(end, START.lastIndex);
  }
  return links;
}
