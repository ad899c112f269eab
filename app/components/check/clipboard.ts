export const STARTS_WITH_SCHEME = /^h[tx]{2}ps?\[?:/i;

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
