// A test bed's own address, as in CSIC 2010, would use up a tenth of what the network reads and tell it nothing.
const SCHEME_AND_FILLER = /^(?:https?:\/\/)?(?:www\.|localhost(?::\d+)?(?=\/))?/i;

/** What a whole-string model reads: the URL less its scheme and `www.`, joined to any body as `url?body`. */
export function wholeText({ url, body }: { url: string; body?: string }): string {
  return (url.trim().replace(SCHEME_AND_FILLER, "") + (body ? `?${body}` : "")).trim();
}
