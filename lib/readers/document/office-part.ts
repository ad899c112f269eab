import { findLinks } from "../../core/input/prose/find-links";
import { isWebLink } from "../../core/input/prose/is-url";
import { BAD_ROW, type Context, type Entry, found, type Link, notRead } from "../entry";
import { NOT_COMPUTED, readFormula } from "../table/formula";
import { type Attributes, localName, type XmlVisitor } from "./markup";
import { type Relationship, relationshipId } from "./zip";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Their text runs on from one to the next, since Word splits a word wherever it was edited. */
const RUNS_ON = words("t instrText delText delInstrText text p h span a");
const ENDS_A_WORD = words("p h si text br cr tab s line-break fldChar hyperlink");
/** A picture or an object inside a document that is one XML file. */
const IN_BASE64 = words("binary-data binData binaryData");

// What follows is known to hold no link, or to need another reading. Every other text and attribute is read as prose.
/** These name a vocabulary by a URL that nobody opens. */
const IDENTIFIER =
  /^(?:xmlns(?::.*)?|(?:.*:)?(?:uri|\w*namespace\w*|\w*schemaLocation|prefixMappings|xpath|Algorithm|transformation|gfxdata))$/i;
const VOCABULARY =
  /^https?:\/\/(?:schemas\.(?:openxmlformats\.org|microsoft\.com)|www\.w3\.org|docs\.oasis-open\.org|openoffice\.org|purl\.org\/(?:dc|oclc)|purl\.oclc\.org\/ooxml|uri\.etsi\.org)\//;
/** Names of people, programs, styles, files and cells, such as `jo.li` or `OpenOffice.org/3.2`: only a whole URL counts. */
const NAME =
  /(?:name|id|author|creator|initials|ModifiedBy|printed-by|generator|Application|Template|typeface|family|address|range|ref|path|type|lpstr|config-item|implementation)$/i;
const FORMULA = /^(?:f|definedName|(?:\w*formula\d?)|Fmla\w+|condition|expression)$/i;
/** Excel's headers and footers: `&L` starts the left one, and `&"Arial,Bold"`, `&12`, `&KFF0000` and `&B` set the font. */
const HEADER_OR_FOOTER = /^(?:odd|even|first)(?:Header|Footer)$/;
const HEADER_CODE = /&(?:(&)|("[^"]*"|\d+|K[\dA-Fa-f+-]{6}|[BIUESXYOH])|[A-Z])/g;

/** Collects the links of one XML part of an office file, as its elements go by. */
export class OfficePart implements XmlVisitor {
  private readonly targets = new Map<string, Link>();
  private readonly others = new Set<string>();
  private readonly flow: string[] = [];
  private readonly computed = new Set<string>();
  private readonly files: string[] = [];
  private readonly opened: string[] = [];
  private pending = "";
  private hyperlink?: Link;
  private isEncrypted = false;
  private hasMacro = false;

  /** With what it refers to outside its file: a hyperlink, a template, an object. */
  constructor(relationships = new Map<string, Relationship>()) {
    for (const [id, { target, isExternal }] of relationships) {
      if (isExternal && isWebLink(target)) this.targets.set(id, { url: target });
    }
  }

  open(name: string, attributes: Attributes): void {
    this.flush();
    this.opened.push(name);
    if (name === "hyperlink") this.hyperlink = this.targets.get(relationshipId(attributes));
    this.isEncrypted ||= name === "encryption-data";
    this.hasMacro ||= name === "module" && "script:language" in attributes;
    for (const key in attributes) {
      if (!IDENTIFIER.test(key)) this.readValue(localName(key), attributes[key]);
    }
  }

  text(piece: string): void {
    if (!RUNS_ON.has(this.opened.at(-1)!)) return void (this.pending += piece);
    this.flow.push(piece);
    if (this.hyperlink) this.hyperlink.linkText = (this.hyperlink.linkText ?? "") + piece;
  }

  close(name: string): void {
    this.flush();
    this.opened.pop();
    if (name === "hyperlink") this.hyperlink = undefined;
    if (ENDS_A_WORD.has(name)) this.flow.push("\n");
  }

  /** Each link that the document has not `shown` yet, and then what could not be read. */
  async *entries(context: Context, shown: ShownLinks): AsyncGenerator<Entry> {
    const { source } = context;
    const written = [...findLinks(this.flow.join("")), ...this.others].map((url) => ({ url }));
    for (const link of [...this.targets.values(), ...written]) if (shown.add(link)) yield found(source, link);
    for (const formula of this.computed) yield notRead(source, BAD_ROW, NOT_COMPUTED, formula);
    if (this.isEncrypted) yield notRead(source, "encrypted-file", "This document has a password, so it was not read.");
    if (this.hasMacro) yield notRead(source, "unsupported-file", "This is a macro. Only its written links were read.");
    for (const [index, file] of this.files.entries()) {
      const content = (): Buffer => Buffer.from(file, "base64");
      yield* context.readPart({ name: `embedded file ${index + 1}`, content }, context);
    }
  }

  private flush(): void {
    const [name = "", text] = [this.opened.at(-1), this.pending];
    this.pending = "";
    if (IN_BASE64.has(name)) this.files.push(text);
    else if (!HEADER_OR_FOOTER.test(name)) this.readValue(name, text);
    else
      this.readValue(
        name,
        text.replace(HEADER_CODE, (_, sign?: string, font?: string) => sign ?? (font ? "" : " ")),
      );
  }

  private readValue(name: string, value: string): void {
    // Most values are numbers and keywords.
    if (!/[^\d\s.-]/.test(value) || /^[\w -]*$/.test(value)) return;
    if (FORMULA.test(name)) {
      const { links, isComputed } = readFormula(value);
      for (const link of links) this.others.add(link);
      if (isComputed) this.computed.add(value);
    } else if (/^(?:href|Target)$/i.test(name) && value.includes("//") && isWebLink(value)) this.others.add(value);
    else {
      for (const link of findLinks(value)) {
        if (!VOCABULARY.test(link) && (link.includes("//") || !NAME.test(name))) this.others.add(link);
      }
    }
  }
}

/** A document writes a link as its target, as its text and as its tip, and it is listed once. */
export class ShownLinks {
  private readonly keys = new Set<string>();

  /** Whether the link is new. One whose text names a host always is, since that text may be the lie. */
  add({ url, linkText = "" }: Link): boolean {
    const key = url.replace(/^https?:\/\/|\/$/gi, "");
    const isNew = !this.keys.has(key) || findLinks(linkText).length > 0;
    this.keys.add(key);
    return isNew;
  }
}
