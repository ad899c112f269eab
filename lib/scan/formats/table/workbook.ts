import { InputError } from "../../../input/target";
import { openPackage, relationshipId } from "../document/office-package";
import { type Context, type Entry, withPart } from "../entry";
import type { Row } from "./cell";
import { findLayout } from "./layout";
import { readSharedStrings, readSheet } from "./sheet";
import { readTable, SAMPLE_ROWS } from "./table";

/** Reads every sheet of an .xlsx file, hidden ones too. Only text and link targets are taken from it. */
export async function* readWorkbook(content: Buffer, context: Context): AsyncGenerator<Entry> {
  const book = await openPackage(content, context.budget);
  const main = [...(await book.relationships("")).values()].find(({ type }) => type === "officeDocument");
  if (!main?.target.startsWith("xl/") || !main.target.endsWith(".xml")) {
    throw new InputError("unsupported-file", "This archive is not an .xlsx workbook. Unpack it, or save it as text.");
  }
  const parts = await book.relationships(main.target);
  const stringsPart = [...parts.values()].find(({ type }) => type === "sharedStrings");
  const strings = stringsPart ? await readSharedStrings(book, stringsPart.target) : [];
  const sheets: { name: string; path: string }[] = [];
  await book.visit(main.target, {
    open(name, attributes) {
      if (name === "sheet") sheets.push({ name: attributes.name, path: parts.get(relationshipId(attributes))!.target });
    },
  });
  const tables: Row[][] = [];
  for (const { path } of sheets) tables.push(await readSheet(book, path, strings));

  // A chosen column is meant for the sheets that have it. Only where none has is the choice a mistake.
  const hasChosen = tables.map((rows) => Boolean(context.column) && hasColumn(rows, context.column));
  for (const [index, { name }] of sheets.entries()) {
    const column = hasChosen[index] || !hasChosen.includes(true) ? context.column : undefined;
    yield* readTable(tables[index], { ...context, column, source: withPart(context.source, name) });
  }
}

function hasColumn(rows: Row[], column: string | undefined): boolean {
  const head = rows.filter(({ cells }) => cells.length > 0).slice(0, SAMPLE_ROWS);
  return head.length > 0 && !("error" in findLayout(head, column));
}
