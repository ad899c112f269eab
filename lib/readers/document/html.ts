import type { Link } from "../entry";
import { findLinks } from "../../core/input/prose/find-links";
import { isWebLink } from "../../core/input/prose/is-url";
import { Grids } from "./grids";
import { InlineSvgs } from "./inline-svgs";
import { type Attributes, localName, markupParser } from "./markup";
import type { Drawing } from "./picture";
import { VisibleText } from "./visible-text";

/** What a page of HTML or SVG holds. */
export interface Markup {
  /** Its targets and the URLs in its text, in their order. */
  links: Link[];
  text: VisibleText;
  scripts: string[];
  /** Its event handlers and `javascript:` links. */
  handlers: string[];
  /** What a script may take from the page: `data-` attributes, the values of fields, and blocks of data. */
  values: string[];
  /** The pages inside it: `srcdoc`, and what only Outlook shows. */
  pages: string[];
  dataUrls: string[];
  drawings: Drawing[];
  asksForPassword: boolean;
  hasFormTarget: boolean;
}

/** Where a click, a form or the page itself leads. Pictures and style sheets take the reader nowhere. */
const TARGETS = ["href", "xlink:href", "action", "formaction"];
const LOADS_A_PAGE = new Set(["iframe", "frame", "embed", "script", "object", "portal"]);
const LEADS_NOWHERE = new Set(["link", "image", "img", "use"]);
/** Tags that may stand inside a word. Any other tag ends one. */
const INLINE = new Set(["span", "b", "i", "u", "em", "strong", "font", "small", "big", "wbr", "mark"]);
const REFRESH = /^\s*[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)/i;
const RUNS = /^\s*(?:module|(?:text|application)\/(?:x-)?(?:java|ecma|j|vb|live)script.*)?\s*$/i;
const DATA_URL = /data:[\w/+.-]*(?:;[\w=.-]+)*,[^"')]+/gi;

export function parseHtml(html: string): Markup {
  const page = new PageBuilder();
  const parser = markupParser(
    {
      onopentag: (name, attributes) => page.open(localName(name), attributes),
      ontext: (piece) => page.add(piece),
      onclosetag: (name) => page.close(localName(name)),
      // Outlook shows what stands in `<!--[if mso]>`, and other readers do not.
      oncomment: (comment) => comment.startsWith("[if") && page.markup.pages.push(comment.replaceAll("<!--", "")),
    },
    { recognizeCDATA: /<(?:\w+:)?svg[\s>]/i.test(html) },
  );
  parser.end(html);
  page.endText();
  page.markup.drawings = [...page.svgs.drawings(html), ...page.grids.drawings()];
  for (const link of page.markup.links) link.linkText = link.linkText?.replace(/\s+/g, " ").trim() || undefined;
  return page.markup;
}

class PageBuilder {
  readonly markup: Markup = {
    links: [],
    text: new VisibleText(),
    scripts: [],
    handlers: [],
    values: [],
    pages: [],
    dataUrls: [],
    drawings: [],
    asksForPassword: false,
    hasFormTarget: false,
  };
  readonly svgs = new InlineSvgs();
  readonly grids = new Grids();
  text = "";
  private base?: string;
  private anchor?: Link;
  private scriptRuns = false;
  private isInCode = false;

  add(piece: string): void {
    this.text += piece;
    this.svgs.add(piece);
    if (this.isInCode) return;
    this.markup.text.add(piece);
    this.grids.add(piece);
  }

  open(name: string, attributes: Attributes): void {
    this.takeAttributes(attributes);
    this.markup.text.enter(name, attributes);
    this.svgs.enter(name, attributes);
    this.grids.enter(attributes, this.markup.text.background);
    this.isInCode = name === "script" || name === "style";
    if (INLINE.has(name)) return;
    this.endText();
    if (name === "script") this.scriptRuns = RUNS.test(attributes.type ?? "");
    if (name === "input" && /^\s*password\s*$/i.test(attributes.type)) this.markup.asksForPassword = true;

    if (name === "base") this.base ??= attributes.href;
    else if (name === "a") {
      this.anchor = this.addTarget(attributes.href ?? attributes["xlink:href"]);
      if (this.anchor) this.anchor.linkText = "";
    } else {
      const links = targetsOf(name, attributes).flatMap((target) => this.addTarget(target) ?? []);
      this.markup.hasFormTarget ||= links.length > 0 && Boolean(attributes.action ?? attributes.formaction);
    }
  }

  close(name: string): void {
    this.markup.text.leave(name);
    this.svgs.leave(name);
    this.grids.leave(name);
    this.isInCode = false;
    if (name === "script") {
      if (this.text.trim()) this.markup[this.scriptRuns ? "scripts" : "values"].push(this.text);
      this.text = "";
    } else if (name === "style") {
      this.takeDataUrls(this.text);
      this.markup.text.addStyleSheet(this.text);
      this.svgs.addStyleSheet(this.text);
      this.text = "";
    } else if (!INLINE.has(name)) this.endText();
    if (name === "a") this.anchor = undefined;
  }

  endText(): void {
    if (this.anchor) this.anchor.linkText += `${this.text} `;
    else if (this.text) for (const url of findLinks(this.text)) this.markup.links.push({ url });
    this.text = "";
  }

  private takeAttributes(attributes: Attributes): void {
    for (const name in attributes) {
      const value = attributes[name];
      if (name.startsWith("on")) this.markup.handlers.push(value);
      else if (name === "srcdoc") this.markup.pages.push(value);
      else if (/^\s*data:/i.test(value)) this.markup.dataUrls.push(value.trim());
      else if (name === "style") this.takeDataUrls(value);
      else if (name === "value" || name.startsWith("data-")) this.markup.values.push(value);
    }
  }

  private takeDataUrls(style: string): void {
    for (const url of style.match(DATA_URL) ?? []) if (/^data:image/i.test(url)) this.markup.dataUrls.push(url);
  }

  private addTarget(written: string | undefined): Link | undefined {
    // Browsers drop tabs and line breaks from a target, which lets `java\nscript:` hide.
    const target = written?.replace(/[\t\r\n]/g, "").trim();
    if (!target || target.startsWith("#")) return undefined;
    if (/^javascript:/i.test(target)) this.markup.handlers.push(target.slice("javascript:".length));
    const isRelative = this.base !== undefined && !URL.canParse(target) && URL.canParse(target, this.base);
    const link = { url: isRelative ? new URL(target, this.base).href : target };
    if (!isWebLink(link.url)) return undefined;
    this.markup.links.push(link);
    return link;
  }
}

function targetsOf(name: string, attributes: Attributes): (string | undefined)[] {
  if (name === "meta") return /refresh/i.test(attributes["http-equiv"]) ? [REFRESH.exec(attributes.content)?.[1]] : [];
  if (name === "param") return /^(?:url|src|movie|href|data)$/i.test(attributes.name) ? [attributes.value] : [];
  // An SVG can animate a link's target into place.
  if (attributes.attributename?.endsWith("href"))
    return [attributes.to, attributes.from, ...(attributes.values?.split(";") ?? [])];
  if (LEADS_NOWHERE.has(name)) return [];
  const targets = TARGETS.map((key) => attributes[key]);
  return LOADS_A_PAGE.has(name) ? [attributes.src, attributes.data, ...targets] : targets;
}
