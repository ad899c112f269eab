const URL_HEADING = /^(?:urls?|uris?|links?|hyperlinks?|href)$/;
const URL_WORD = /\b(?:urls?|uris?|(?:hyper)?links?|href|domains?|web ?sites?)\b/;

/** A heading in lower-case words, so that `Request_URL`, `requestUrl` and `"Request URL:"` are the same. */
export function headingWords(heading: string): string {
  return heading
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
}

/** `URL` or `Link`. */
export function isUrlHeading(heading: string): boolean {
  return URL_HEADING.test(headingWords(heading));
}

/** `Request URL` or `phish_domain`. */
export function mentionsUrl(heading: string): boolean {
  return URL_WORD.test(headingWords(heading));
}
