import { findLinks } from "./find-links";
import { cleaned, isUrl } from "./is-url";

const NOTE = /^(?:[#(–—-]|$)/;
const STARTS_WITH_HOST = /^(?!javascript:|data:)[^/]/i;
const SENTENCE_END = /\s.*\w[.!?]$/;

/** For a line or a cell that should be a URL. If it holds none it is passed on whole, for the classifier to say why. */
export function urlsInItem(text: string): string[] {
  const links = isOneUrl(text) ? [] : findLinks(text);
  return links.length > 0 ? links : [text];
}

/** For text that may as well be a sentence that starts with a URL: words count only where they continue a query. */
export function isPlainlyOneUrl(text: string): boolean {
  const url = cleaned(text);
  return /^[^\s?]*(?:$|\?)/.test(url) && !SENTENCE_END.test(url.slice(-80)) && isOneUrl(text);
}

/** One URL from end to end. Commas are part of it, and so are spaces in its query, which attacks often have. */
function isOneUrl(text: string): boolean {
  const [first, ...rest] = cleaned(text).split(/\s+/);
  if (!isUrl(rest.length > 0 ? first : text)) return false;
  if (rest.length === 0 || !STARTS_WITH_HOST.test(first)) return true;
  if (/^[a-z]+:\/\//i.test(cleaned(rest[0]))) return false;
  const hasPath = /[^/:]\/./.test(first);
  return first.includes("?") || (hasPath && !NOTE.test(rest[0]) && findLinks(rest.join(" ")).length === 0);
}
