import { posix } from "node:path";
import { fromBufferPromise } from "yauzl";
import { InputError } from "../../../input/target";
import { inMebibytes, MAX_WORKBOOK_UNPACKED_BYTES, type UnpackBudget } from "../limits";
import { decode } from "../streams";
import { markupParser } from "./markup";

export type Attributes = Record<string, string>;

/** Names come without their namespace prefix, which differs from one writer to the next. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  /** `text` is the text since the last tag, so all of it for an element without children. */
  close?(name: string, text: string): void;
}

export interface Relationship {
  type: string;
  /** A URL, or a path in the package. */
  target: string;
}

/** The zip of XML parts that an Office file is. */
export interface OfficePackage {
  visit(path: string, visitor: XmlVisitor): Promise<void>;
  /** What a part refers to, by id. The package's own relationships are those of the path "". */
  relationships(path: string): Promise<Map<string, Relationship>>;
}

export async function openPackage(content: Buffer, budget: UnpackBudget): Promise<OfficePackage> {
  const zip = await fromBufferPromise(content);
  const parts = new Map<string, Parameters<typeof zip.openReadStreamPromise>[0]>();
  for await (const entry of zip.eachEntry()) parts.set(entry.fileName.toLowerCase(), entry);
  let unpackedBytes = 0;

  async function visit(path: string, { open, close }: XmlVisitor): Promise<void> {
    const part = parts.get(path.toLowerCase());
    if (!part) throw new Error(`its part ${path} is missing`);
    // The stated size can be trusted: yauzl stops a part that outgrows it.
    budget.spend(part.uncompressedSize);
    if ((unpackedBytes += part.uncompressedSize) > MAX_WORKBOOK_UNPACKED_BYTES) {
      const limit = inMebibytes(MAX_WORKBOOK_UNPACKED_BYTES);
      throw new InputError("unpacked-too-large", `The workbook unpacks to over ${limit}. Save it as CSV.`);
    }
    let text = "";
    const parser = markupParser(
      {
        onopentag: (name, attributes) => ((text = ""), open?.(localName(name), attributes)),
        ontext: (piece) => (text += piece),
        onclosetag: (name) => close?.(localName(name), text),
      },
      { xmlMode: true },
    );
    for await (const chunk of decode(await zip.openReadStreamPromise(part))) parser.write(chunk);
    parser.end();
  }

  async function relationships(path: string): Promise<Map<string, Relationship>> {
    const folder = posix.dirname(path);
    const listing = posix.join(folder, "_rels", `${posix.basename(path)}.rels`);
    const found = new Map<string, Relationship>();
    if (!parts.has(listing.toLowerCase())) return found;
    await visit(listing, {
      open(name, { Id, Type, Target, TargetMode }) {
        if (name !== "Relationship") return;
        const target = TargetMode === "External" ? Target : posix.resolve("/", folder, Target).slice(1);
        found.set(Id, { type: posix.basename(Type), target });
      },
    });
    return found;
  }

  return { visit, relationships };
}

/** The `r:id` by which an element names a relationship. */
export function relationshipId(attributes: Attributes): string {
  return Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1] ?? "";
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
