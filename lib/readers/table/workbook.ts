import { ShownLinks } from "../document/office-part";
import { relationshipId, relationshipsPath, type Zip } from "../document/zip";
import { type Context, type Entry, unreadable, withPart } from "../entry";
import { findLayout } from "./layout";
import type { Row } from "./row";
import { readSharedStrings, readSheet, type Sheet } from "./sheet";
import { readTable, SAMPLE_ROWS } from "./table";

/** Reads every sheet of an .xlsx file, hidden ones too. Returns the paths of the parts that it read, in lower case. */
export async function* readWorkbook(book: Zip, main: string, context: Context): AsyncGenerator<Entry, Set<string>> {
  const parts = await book.relationships(main);
  const stringsPath = [...parts.values()].find(({ type }) => type === "sharedStrings")?.target;
  const strings = stringsPath ? await readSharedStrings(book, stringsPath) : [];
  const sheets: ({ name: string; path: string; rows: Row[]; fault?: unknown } & Partial<Sheet>)[] = [];
  await book.visit(main, {
    open(name, attributes) {
      if (name !== "sheet") return;
      sheets.push({ name: attributes.name, path: parts.get(relationshipId(attributes))?.target ?? "", rows: [] });
    },
  });
  // A broken sheet costs only itself.
  for (const sheet of sheets) {
    Object.assign(sheet, await readSheet(book, sheet.path, strings).catch((fault: unknown) => ({ fault })));
  }

  // A chosen column is meant for the sheets that have it. Only where none has is the choice a mistake.
  const hasChosen = sheets.map(({ rows }) => Boolean(context.column) && hasColumn(rows, context.column));
  for (const [index, { name, rows, rest, fault }] of sheets.entries()) {
    const source = withPart(context.source, name);
    const column = hasChosen[index] || !hasChosen.includes(true) ? context.column : undefined;
    if (fault) yield unreadable(source, fault);
    else yield* readTable(rows, { ...context, column, source });
    if (rest && context.column === undefined) yield* rest.entries({ ...context, source }, hyperlinksOf(rows));
  }
  const read = sheets.flatMap(({ path, fault }) => (fault ? [] : [path, relationshipsPath(path)]));
  return new Set([...read, stringsPath ?? ""].map((path) => path.toLowerCase()));
}

function hyperlinksOf(rows: Row[]): ShownLinks {
  const shown = new ShownLinks();
  for (const { cells } of rows) {
    // Excel keeps a URL's fragment apart from it.
    for (const { link } of cells) if (link) for (const url of [link, link.split("#")[0]]) shown.add({ url });
  }
  return shown;
}

function hasColumn(rows: Row[], column: string | undefined): boolean {
  const head = rows.filter(({ cells }) => cells.length > 0).slice(0, SAMPLE_ROWS);
  return head.length > 0 && !("error" in findLayout(head, column));
}
