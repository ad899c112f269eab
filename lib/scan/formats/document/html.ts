import { findLinks } from "../text/find-links";
import { isWebLink } from "../text/is-url";
import { markupParser } from "./markup";

export interface Link {
  url: string;
  /** What a reader sees in its place. */
  linkText?: string;
}

/** Where a click, a form or the page itself leads. Pictures and style sheets take the reader nowhere. */
const TARGETS = ["href", "xlink:href", "action", "formaction"];
const LOADS_A_PAGE = new Set(["iframe", "frame", "embed", "script"]);
/** Tags that may stand inside a word. Any other tag ends one. */
const INLINE = new Set(["span", "b", "i", "u", "em", "strong", "font", "small", "big", "wbr", "mark"]);
const REFRESH = /^\s*[\d.]*\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i;

/** The links of a page in their order: its targets, and the URLs in its text and scripts. */
export function linksInHtml(html: string): Link[] {
  const links: Link[] = [];
  let base: string | undefined;
  let anchor: Link | undefined;
  let text = "";

  function addTarget(written: string | undefined): Link | undefined {
    // Browsers drop tabs and line breaks from a target, which lets `java\nscript:` hide.
    const target = written?.replace(/[\t\r\n]/g, "").trim();
    if (!target || target.startsWith("#")) return undefined;
    const isRelative = base !== undefined && !URL.canParse(target) && URL.canParse(target, base);
    const link = { url: isRelative ? new URL(target, base).href : target };
    if (!isWebLink(link.url)) return undefined;
    links.push(link);
    return link;
  }

  function endText(within = ""): void {
    if (anchor) anchor.linkText += `${text} `;
    else if (within !== "style") {
      // In a script, `window.top` and `user.name` are no hosts.
      for (const url of findLinks(text)) if (within !== "script" || url.includes("//")) links.push({ url });
    }
    text = "";
  }

  const parser = markupParser({
    onopentag(name, attributes) {
      if (INLINE.has(name)) return;
      endText();
      if (name === "base") base ??= attributes.href;
      else if (name === "meta") {
        if (/refresh/i.test(attributes["http-equiv"])) addTarget(REFRESH.exec(attributes.content)?.[1]);
      } else if (LOADS_A_PAGE.has(name)) addTarget(attributes.src);
      else if (name === "a") {
        anchor = addTarget(attributes.href ?? attributes["xlink:href"]);
        if (anchor) anchor.linkText = "";
      } else if (name !== "link" && name !== "image") for (const key of TARGETS) addTarget(attributes[key]);
    },
    ontext: (piece) => (text += piece),
    onclosetag(name) {
      if (!INLINE.has(name)) endText(name);
      if (name === "a") anchor = undefined;
    },
    // Outlook shows what stands in `<!--[if mso]>`, and other readers do not.
    oncomment(comment) {
      if (comment.startsWith("[if")) for (const link of linksInHtml(comment.replaceAll("<!--", ""))) links.push(link);
    },
  });
  parser.end(html);
  endText();
  return links.map(({ url, linkText }) => ({ url, linkText: linkText?.replace(/\s+/g, " ").trim() || undefined }));
}
