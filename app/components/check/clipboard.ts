const STARTS_WITH_SCHEME = /^h[tx]{2}ps?\[?:/i;

/** A URL that is pasted at the end of other text gets a line of its own, unless it is a parameter's value. */
export function needsOwnLine(before: string, pasted: string): boolean {
  return /[^\s="'(<]$/.test(before) && STARTS_WITH_SCHEME.test(pasted);
}

/** What was copied, with the target of each link whose text hides it: the text may name quite another site. */
export function textOf(clipboard: DataTransfer): string {
  const text = clipboard.getData("text/plain");
  const page = new DOMParser().parseFromString(clipboard.getData("text/html"), "text/html");
  const words = new Set(text.split(/\s+/));
  const hidden = [...page.querySelectorAll("a[href]")]
    .map((link) => link.getAttribute("href")!.trim())
    .filter((href) => STARTS_WITH_SCHEME.test(href) && !words.has(href) && !words.has(href.replace(/\/$/, "")));
  return [text, ...new Set(hidden)].join("\n");
}
