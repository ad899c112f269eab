import { posix } from "node:path";
import { type Entry as Member, fromBufferPromise, type ZipFile } from "yauzl";
import { InputError } from "../../core/input/target";
import type { Bytes } from "../entry";
import { checkUnpackedSize, MAX_ARCHIVE_MEMBERS, type UnpackBudget } from "../limits";
import { type Attributes, visitXml, type XmlVisitor } from "./markup";

export interface Relationship {
  type: string;
  /** A URL, or a path in the zip. */
  target: string;
  isExternal: boolean;
}

/** An archive, or the zip of XML parts that an Office file is. */
export class Zip {
  private readonly byPath: Map<string, Member>;
  private parsedBytes = 0;

  private constructor(
    private readonly file: ZipFile,
    /** Its files, in their order. Two may have one name. */
    readonly members: Member[],
    private readonly budget: UnpackBudget,
  ) {
    this.byPath = new Map(members.map((member) => [member.fileName.toLowerCase(), member]));
  }

  static async open(content: Buffer, budget: UnpackBudget): Promise<Zip> {
    const file = await fromBufferPromise(content);
    if (file.entryCount > MAX_ARCHIVE_MEMBERS) {
      throw new InputError(
        "unpacked-too-large",
        `The archive has over ${MAX_ARCHIVE_MEMBERS.toLocaleString("en")} files.`,
      );
    }
    const members: Member[] = [];
    for await (const member of file.eachEntry()) if (!member.fileName.endsWith("/")) members.push(member);
    return new Zip(file, members, budget);
  }

  find(path: string): Member | undefined {
    return this.byPath.get(path.toLowerCase());
  }

  async unpack(member: Member): Promise<Bytes> {
    if (member.isEncrypted()) throw new InputError("encrypted-file", "This file has a password, so it was not read.");
    // The stated size can be trusted: yauzl stops a file that outgrows it.
    this.budget.spend(member.uncompressedSize);
    return this.file.openReadStreamPromise(member);
  }

  async visit(path: string, visitor: XmlVisitor): Promise<void> {
    const member = this.find(path);
    if (!member) throw new Error(path ? `its part ${path} is missing` : "its part is not named");
    checkUnpackedSize((this.parsedBytes += member.uncompressedSize));
    await visitXml(await this.unpack(member), visitor);
  }

  /** What a part refers to, by id. The file's own relationships are those of the path "". */
  async relationships(path: string): Promise<Map<string, Relationship>> {
    const found = new Map<string, Relationship>();
    if (!this.find(relationshipsPath(path))) return found;
    await this.visit(relationshipsPath(path), {
      open(name, { Id, Type = "", Target = "", TargetMode }) {
        if (name !== "Relationship") return;
        const isExternal = TargetMode === "External";
        const target = isExternal ? Target : posix.resolve("/", posix.dirname(path), Target).slice(1);
        found.set(Id, { type: posix.basename(Type), target, isExternal });
      },
    });
    return found;
  }
}

export function relationshipsPath(path: string): string {
  return posix.join(posix.dirname(path), "_rels", `${posix.basename(path)}.rels`);
}

/** The `r:id` by which an element names a relationship. */
export function relationshipId(attributes: Attributes): string {
  return Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1] ?? "";
}
