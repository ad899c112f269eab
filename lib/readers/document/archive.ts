import { type Context, type Entry, found, guarded, type Link, withPart } from "../entry";
import { readWorkbook } from "../table/workbook";
import { findLinks } from "../../core/input/prose/find-links";
import { isWebLink } from "../../core/input/prose/is-url";
import { relationshipId, Zip } from "./zip";

/** What a file manager adds to an archive. */
const LITTER = /(?:^|\/)(?:__MACOSX\/(?:.*\/)?\._[^/]*|\.DS_Store)$/;
/** The parts of a document that only repeat it or set it up: its preview, fonts, printer and signature. */
const FURNITURE =
  /^(?:mimetype|docProps\/thumbnail\.\w+|Thumbnails\/.*|layout-cache|.*\/printerSettings\d*\.bin|.*\.(?:odttf|fntdata|sigs))$/i;
const XML_PART = /\.(?:xml|vml|rdf)$/i;
/** The elements that hold what a reader sees, or a field's instruction. Others hold numbers and namespaces. */
const HOLDS_TEXT = new Set([
  "t",
  "instrText",
  "delText",
  "delInstrText",
  "text",
  "p",
  "h",
  "span",
  "a",
  "f",
  "definedName",
]);
const ENDS_A_WORD = new Set([
  "p",
  "h",
  "si",
  "text",
  "br",
  "cr",
  "tab",
  "s",
  "line-break",
  "fldChar",
  "f",
  "definedName",
]);
/** A field's instruction, OpenDocument's link, and where a workbook gets its data. */
const HOLDS_A_LINK = /(?:^|:)(?:instr|href|url)$/;

/** Reads a zip: as a document where it is one of Office or OpenDocument, and otherwise file by file. */
export async function* readArchive(content: Buffer, context: Context): AsyncGenerator<Entry> {
  const zip = await Zip.open(content, context.budget);
  const main = [...(await zip.relationships("")).values()].find(({ type }) => type === "officeDocument")?.target;
  const isDocument = main !== undefined || Boolean(zip.find("mimetype") && zip.find("content.xml"));
  const isWorkbook = main?.startsWith("xl/") && main.endsWith(".xml");
  const read = isWorkbook ? yield* readWorkbook(zip, main!, context) : new Set<string>();
  // Who names a column wants only that.
  if (isWorkbook && context.column !== undefined) return;

  const seen = new Set<string>();
  for (const member of zip.members) {
    const name = member.fileName;
    if (LITTER.test(name) || (isDocument && (FURNITURE.test(name) || read.has(name.toLowerCase())))) continue;
    if (!isDocument || !(XML_PART.test(name) || name.endsWith(".rels"))) {
      yield* context.readPart({ name, content: () => zip.unpack(member) }, context);
      continue;
    }
    // A listing is read with its part, unless that is no XML.
    const path = name.replace(/_rels\/([^/]*)\.rels$/, "$1");
    if (path !== name && XML_PART.test(path) && zip.find(path)) continue;
    const source = withPart(context.source, path || name);
    yield* guarded(source, async () =>
      (await linksInPart(zip, path)).flatMap((link) => {
        const key = link.url.replace(/^https?:\/\/|\/$/gi, "");
        const isRepeat = seen.has(key) && findLinks(link.linkText ?? "").length === 0;
        seen.add(key);
        return isRepeat ? [] : found(source, link);
      }),
    );
  }
}

/** What a part refers to outside its file (a hyperlink, a template, an object), and then the links in its text. */
async function linksInPart(zip: Zip, path: string): Promise<Link[]> {
  const targets = new Map<string, Link>();
  for (const [id, { target, isExternal }] of await zip.relationships(path)) {
    if (isExternal && isWebLink(target)) targets.set(id, { url: target });
  }
  const open: string[] = [];
  const pieces: string[] = [];
  let hyperlink: Link | undefined;
  if (XML_PART.test(path) && zip.find(path)) {
    await zip.visit(path, {
      open(name, attributes) {
        open.push(name);
        if (name === "hyperlink") hyperlink = targets.get(relationshipId(attributes));
        for (const [key, value] of Object.entries(attributes)) {
          if (HOLDS_A_LINK.test(key) && value.includes("//")) pieces.push(`\n${value}\n`);
        }
      },
      text(piece) {
        if (!HOLDS_TEXT.has(open.at(-1)!)) return;
        // Word splits a word into runs wherever it was edited, so they are joined without a space.
        pieces.push(piece);
        if (hyperlink) hyperlink.linkText = (hyperlink.linkText ?? "") + piece;
      },
      close(name) {
        open.pop();
        if (name === "hyperlink") hyperlink = undefined;
        if (ENDS_A_WORD.has(name) || name === "hyperlink") pieces.push("\n");
      },
    });
  }
  return [...targets.values(), ...findLinks(pieces.join("")).map((url) => ({ url }))];
}
