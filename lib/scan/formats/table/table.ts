import type { Context, Entry, Source } from "../entry";
import { peek } from "../streams";
import { badRow } from "../text/lines";
import { linksInCell, type Row } from "./cell";
import { headingWords } from "./headings";
import { findLayout, type Layout } from "./layout";

export const SAMPLE_ROWS = 200;
/** A column named Method may also say how a link was delivered. */
const HTTP_METHOD = /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|CONNECT|TRACE)$/i;

/** Reads the rows of a CSV file or of a sheet. */
export async function* readTable(table: AsyncIterable<Row> | Row[], context: Context): AsyncGenerator<Entry> {
  const [head, rows] = await peek(table, SAMPLE_ROWS, ({ cells }) => (cells.length > 0 ? 1 : 0.01));
  // Nobody is there to choose a column of an attachment, so all of it is searched.
  const layout = context.isAttachment ? { expectsUrls: false } : findLayout(head, context.column);
  if ("error" in layout) return yield { source: context.source, error: layout.error };
  const readRow = rowReader(layout);
  for await (const row of rows) yield* readRow(row, { ...context.source, line: row.line });
}

function rowReader({ header, column, expectsUrls }: Layout): (row: Row, source: Source) => Entry[] {
  const headings = new Map(header?.cells.map((cell) => [cell.column, cell.text]));
  const columnNamed = (pattern: RegExp): number | undefined =>
    header?.cells.find(({ text }) => pattern.test(headingWords(text)))?.column;
  const methodColumn = columnNamed(/^(?:(?:http|request|cs) )?method$/);
  const bodyColumn = columnNamed(/^(?:request )?body$/);

  return (row, source) => {
    const { cells, width, fault } = row;
    if (fault) return [badRow(source, fault.message, fault.input)];
    if (cells.length === 0) return [{ passed: "blank" }];
    // Exports that were joined repeat their header.
    const isHeading = row.line <= (header?.line ?? 0) || cells.every((cell) => cell.text === headings.get(cell.column));
    const hasColumn = column !== undefined && !isHeading;
    if (hasColumn && cells.at(-1)!.column >= (header?.width ?? Infinity)) {
      const message = `The row has ${width} cells and the header ${header!.width}. A cell that holds the separator needs quotes.`;
      return [badRow(source, message, joined(row))];
    }

    const method = textIn(row, methodColumn);
    const request = hasColumn && method && HTTP_METHOD.test(method) ? { method, body: textIn(row, bodyColumn) } : {};
    const found = (hasColumn ? cells.filter((cell) => cell.column === column) : cells).flatMap((cell) =>
      linksInCell(cell, hasColumn).map(({ url, linkText }) => ({
        source: { ...source, column: (!isHeading && headings.get(cell.column)) || String(cell.column + 1) },
        submission: { url, ...request },
        linkText,
      })),
    );
    if (found.length > 0) return found;
    if (isHeading) return [{ passed: "heading" }];
    return [expectsUrls ? badRow(source, "The row has no URL.", joined(row)) : { passed: "text" }];
  };
}

function textIn({ cells }: Row, column: number | undefined): string | undefined {
  return cells.find((cell) => cell.column === column)?.text;
}

function joined({ cells }: Row): string {
  return cells.map(({ text }) => text).join(", ");
}
