import type { Source } from "../../core/document";
import { type Entry, notRead } from "../entry";
import { findLinks, hasGluedHost, mayHoldLink } from "../../core/input/prose/find-links";
import { cleaned, isAddressAndPort, isUrl } from "../../core/input/prose/is-url";
import { LINE_BREAK } from "./lines";

const NOTE = /^(?:[#(–—-]|$)/;
const STARTS_WITH_HOST = /^(?!javascript:|data:)[^/]/i;
const SENTENCE_END = /\s.*\w[.!?]$/;
/** `"a.example/x","b.example/y"`, as a program prints a list. */
const QUOTED_ITEMS = /^\s*[[({]?\s*(["']).*\1\s*[,;:]\s*\1/;

/** A part of a pasted message, a uuencoded file, or PGP. */
const ENCODED_BLOCK =
  /^(?:content-transfer-encoding: *(?:base64|quoted-printable)|begin [0-7]{3} \S+\r?$|-----BEGIN PGP MESSAGE-----)/im;

/** What a decoder puts for a byte that is not UTF-8. */
const UNDECODED = "\ufffd";
const WRONG_ENCODING = {
  code: "wrong-encoding",
  message: "This is not UTF-8, so a letter of its link was lost. Save the file as UTF-8.",
};

/** For a line or a cell that should be a URL. If it holds none it is passed on whole, for the classifier to say why. */
export function urlsInItem(text: string): string[] {
  const links = isOneUrl(text) ? [] : findLinks(text);
  return links.length > 0 ? links : [text];
}

/** For a cell or a value, each of whose lines may be one URL or may be prose. */
export function urlsInValue(text: string, mustBeUrl = false): string[] {
  return text
    .split(LINE_BREAK)
    .filter((line) => (mustBeUrl ? line.trim() : mayHoldLink(line) && !isAddressAndPort(line.trim())))
    .flatMap((line) => (mustBeUrl || isPlainlyOneUrl(line) ? urlsInItem(line) : findLinks(line)));
}

/** For text that may as well be a sentence that starts with a URL: words count only where they continue a query. */
export function isPlainlyOneUrl(text: string): boolean {
  const url = cleaned(text);
  return /^[^\s?]*(?:$|\?)/.test(url) && !SENTENCE_END.test(url.slice(-80)) && isOneUrl(text);
}

/** One URL from end to end. Commas are part of it, and so are spaces in its query, which attacks often have. */
function isOneUrl(text: string): boolean {
  const [first, ...rest] = cleaned(text).split(/\s+/);
  if (!isUrl(rest.length > 0 ? first : text) || hasGluedHost(first) || QUOTED_ITEMS.test(text)) return false;
  if (rest.length === 0 || !STARTS_WITH_HOST.test(first)) return true;
  if (/^[a-z]+:\/\//i.test(cleaned(rest[0]))) return false;
  const hasPath = /[^/:]\/./.test(first);
  return first.includes("?") || (hasPath && !NOTE.test(rest[0]) && findLinks(rest.join(" ")).length === 0);
}

/**
 * Adds an error to the entries of a text in which another encoding has cost a link a letter. A link whose host is
 * whole is still judged. The rest of a host is another site's name: `www.m?ller.de` is not `ller.de`.
 */
export function withEncodingChecked(entries: Entry[], text: string, source: Source): Entry[] {
  if (!text.includes(UNDECODED)) return entries;
  const damaged = text
    .split(/\s+/)
    .filter((word) => word.includes(UNDECODED))
    .flatMap((word) => findLinks(word.replaceAll(UNDECODED, "ÿ")))
    .map((link) => link.replaceAll("ÿ", UNDECODED))
    .filter((link) => link.includes(UNDECODED));
  const lostHosts = damaged.filter((link) => /^(?:\w+:\/\/)?[^/?#]*\ufffd/.test(link)).join(" ");
  const kept = entries.filter((entry) => !("submission" in entry && lostHosts.includes(entry.submission.url.trim())));
  return damaged.length > 0 ? [...kept, { source, error: WRONG_ENCODING, input: damaged[0] }] : entries;
}

/** Says so where text holds a block that no link can be seen in. */
export function encodedBlockIn(text: string, source: Source): Entry[] {
  const start = ENCODED_BLOCK.exec(text)?.[0];
  const message = "An encoded or encrypted block starts here, and was not read. Scan a message as a file of its own.";
  return start ? [notRead(source, "encoded-text", message, start)] : [];
}
