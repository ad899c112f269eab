import { type Bytes, type Context, type Entry, guarded, withPart } from "../entry";
import { inChunks, whole } from "../streams";
import { readWorkbook } from "../table/workbook";
import { visitXml } from "./markup";
import { OfficePart, ShownLinks } from "./office-part";
import { Zip } from "./zip";

/** What a file manager adds to an archive. */
const LITTER = /(?:^|\/)(?:__MACOSX\/(?:.*\/)?\._[^/]*|\.DS_Store)$/;
/** The parts of a document that only repeat it or set it up: its preview, fonts, printer and signature. */
const FURNITURE =
  /^(?:mimetype|docProps\/thumbnail\.\w+|Thumbnails\/.*|layout-cache|.*\/printerSettings\d*\.bin|.*\.(?:odttf|fntdata|sigs))$/i;
/** Each is missing from some. */
const OF_OPEN_DOCUMENT = ["mimetype", "content.xml", "META-INF/manifest.xml"];
const XML_PART = /\.(?:xml|vml|rdf)$/i;

/** Reads a zip: as a document where it is one of Office or OpenDocument, and otherwise file by file. */
export async function* readArchive(content: Buffer, context: Context): AsyncGenerator<Entry> {
  const zip = await Zip.open(content, context.budget);
  const main = [...(await zip.relationships("")).values()].find(({ type }) => type === "officeDocument")?.target;
  const isDocument = main !== undefined || OF_OPEN_DOCUMENT.filter((path) => zip.find(path)).length > 1;
  const isWorkbook = main?.startsWith("xl/") && main.endsWith(".xml");
  const read = isWorkbook ? yield* readWorkbook(zip, main!, context) : new Set<string>();
  // Who names a column wants only that.
  if (isWorkbook && context.column !== undefined) return;

  const shown = new ShownLinks();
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
    yield* guarded(source, async () => {
      const part = new OfficePart(await zip.relationships(path));
      if (XML_PART.test(path) && zip.find(path)) await zip.visit(path, part);
      return part.entries({ ...context, source }, shown);
    });
  }
}

/** Reads a document that is one XML file: flat OpenDocument, or Word's or Excel's XML. */
export async function* readFlatDocument(bytes: Bytes, context: Context): AsyncGenerator<Entry> {
  const part = new OfficePart();
  await visitXml(inChunks(await whole(bytes)), part);
  yield* part.entries(context, new ShownLinks());
}
