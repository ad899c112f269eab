import { escapeUTF8 } from "entities";
import type { Attributes } from "./markup";
import type { Drawing } from "./picture";

/** The squares of the smallest code cannot be written in less, which spares drawing most icons. */
const FEWEST_CHARACTERS = 400;
const XML_NAME = /^(?:xlink:)?[a-z][\w.-]*$/i;
// eslint-disable-next-line no-control-regex
const NOT_IN_XML = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;
/** HTML has no letter case, and SVG has. */
const CASED = new Map(
  `viewBox preserveAspectRatio clipPathUnits maskUnits maskContentUnits patternUnits patternContentUnits
  patternTransform gradientUnits gradientTransform filterUnits stdDeviation pathLength textLength`
    .split(/\s+/)
    .map((name) => [name.toLowerCase(), name]),
);

/** Writes a page's SVG again as XML: a browser draws what is far from well formed, and the picture library does not. */
export class InlineSvgs {
  private readonly written = new Set<string>();
  private xml = "";
  private depth = 0;
  private styles = "";

  enter(name: string, attributes: Attributes): void {
    if (this.depth === 0 && name !== "svg") return;
    const pairs = Object.entries(this.depth === 0 ? withSize(attributes) : attributes)
      .filter(([key]) => XML_NAME.test(key) && key !== "xmlns")
      .map(([key, value]) => ` ${CASED.get(key) ?? key}="${escapeUTF8(value)}"`);
    if (this.depth++ === 0)
      pairs.push(' xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"');
    this.xml += `<${tagOf(name)}${pairs.join("")}>`;
  }

  add(text: string): void {
    if (this.depth > 0) this.xml += escapeUTF8(text);
  }

  /** The page's own styles may colour its drawings. */
  addStyleSheet(css: string): void {
    if (this.depth === 0) this.styles += css;
  }

  leave(name: string): void {
    if (this.depth === 0) return;
    if (--this.depth > 0) return void (this.xml += `</${tagOf(name)}>`);
    if (this.xml.length >= FEWEST_CHARACTERS) this.written.add(this.xml);
    this.xml = "";
  }

  drawings(page: string): Drawing[] {
    // Only XML has entities of its own, and they may hold the whole drawing.
    if (/^\s*<(?:\?xml|!doctype svg)/i.test(page) && page.includes("<!ENTITY"))
      return [{ svg: () => page.trimStart() }];
    if (this.written.size === 0) return [];
    const end = `<style>${escapeUTF8(this.styles)}</style></svg>`.replace(NOT_IN_XML, "");
    return [...this.written].map((xml) => ({ svg: () => xml.replace(NOT_IN_XML, "") + end }));
  }
}

/** The library refuses a drawing without a size, and a page's styles may give it any. */
function withSize(attributes: Attributes): Attributes {
  const hasSize = [attributes.width, attributes.height].every((length) =>
    /^[1-9][\d.]*(?:px|pt|mm|cm|in)?$/.test(length),
  );
  return hasSize ? attributes : { ...attributes, width: "1000", height: "1000" };
}

/** Text is left undrawn, since the library would look for fonts, and write a cache of them to disk. */
function tagOf(name: string): string {
  return XML_NAME.test(name) && name !== "text" ? name : "g";
}
