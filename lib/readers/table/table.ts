import type { Found, Source } from "../../core/document";
import { type Context, type Entry, found, type Link, sourceWith } from "../entry";
import { byMeaning, planFor, positionsOf } from "../log/field-names";
import { parseJsonLine } from "../log/json-line";
import { JsonReader } from "../log/json";
import { isPeer, isRequest, parseRecord } from "../log/records";
import { HTTP_METHOD, type Logged, QUERY, readRequest, withLogFields } from "../log/request";
import { peek } from "../streams";
import { cleaned } from "../../core/input/prose/is-url";
import { urlsInValue, withEncodingChecked } from "../text/item";
import { badRow } from "../text/lines";
import { findLayout, type Layout } from "./layout";
import { type Cell, isUrlCell, type Row } from "./row";

export const SAMPLE_ROWS = 200;

/** Reads the rows of a CSV file or of a sheet. */
export async function* readTable(
  table: AsyncIterable<Row> | Row[],
  context: Context,
  onHeader?: (header: Row) => void,
): AsyncGenerator<Entry> {
  const [head, rows] = await peek(table, SAMPLE_ROWS, ({ cells }) => (cells.length > 0 ? 1 : 0.01));
  const layout = findLayout(head, context.column);
  if ("error" in layout) return yield { source: context.source, error: layout.error };
  if (layout.header) onHeader?.(layout.header);
  // An attachment is nobody's list of URLs, so a row of it is not at fault for lacking one.
  const reader = new RowReader(
    context.isAttachment ? { ...layout, urlColumns: [], expectsUrls: false } : layout,
    context,
    Math.max(0, ...head.map(({ cells }) => (cells.at(-1)?.column ?? -1) + 1)),
  );
  for await (const row of rows)
    for (const entry of reader.read(row, sourceWith(context.source, { line: row.line }))) yield entry;
}

class RowReader {
  private readonly headings: string[];
  private readonly plan;

  constructor(
    private readonly layout: Layout,
    { fields }: Context,
    width: number,
  ) {
    this.headings = layout.header ? textsOf(layout.header) : [];
    this.plan = planFor(this.headings, fields, width);
  }

  read(row: Row, source: Source): Entry[] {
    if (!row.fault) return this.readSound(row, source);
    const fault = badRow(source, row.fault.message, row.fault.input);
    return row.cells.length > 0 ? [...this.readCells(row, source), fault] : [fault];
  }

  private readSound(row: Row, source: Source): Entry[] {
    const { header, urlColumns, expectsUrls } = this.layout;
    const { cells, width } = row;
    if (cells.length === 0) return [{ passed: "blank" }];
    // Exports that were joined repeat their header.
    if (
      row.line <= (header?.line ?? 0) ||
      cells.every((cell) => !cell.link && cell.text === this.headings[cell.column])
    ) {
      const links = cells.flatMap((cell) =>
        this.readCell(cell, sourceWith(source, { column: String(cell.column + 1) }), false),
      );
      return links.length > 0 ? links : [{ passed: "heading" }];
    }
    if (urlColumns.length > 0 && cells.at(-1)!.column >= (header?.width ?? Infinity)) {
      const message = `The row has ${width} cells and the header ${header!.width}. A cell that holds the separator needs quotes.`;
      return [badRow(source, message, joined(row))];
    }
    const entries = this.readCells(row, source);
    if (entries.length > 0) return entries;
    return [expectsUrls ? badRow(source, "The row has no URL.", joined(row)) : { passed: "text" }];
  }

  /** A table may be a log. Then a request's method, query, headers and body go with its URL. */
  private readCells(row: Row, line: Source): Entry[] {
    const { urlColumns, isNarrowed } = this.layout;
    const texts = textsOf(row);
    const logged = byMeaning(this.plan, texts);
    const target = isNarrowed
      ? urlColumns[0]
      : positionsOf(this.plan, "url", "host").find((at) => texts[at] === (logged.url ?? logged.host));
    const request: Logged = isNarrowed ? { ...logged, url: texts[target!] } : logged;
    const isLogged = target !== undefined && isRequest(request, this.plan) && !row.cells.some((cell) => cell.link);
    const source = isPeer(logged.client ?? "") ? withLogFields(line, logged) : line;
    const peers = positionsOf(this.plan, "client", "server").filter((at) => isPeer(texts[at] ?? ""));
    const sourceOf = (column: number): Source =>
      sourceWith(source, { column: this.headings[column] || String(column + 1) });
    const entry = isLogged ? readRequest(request, sourceOf(target)) : undefined;
    const consumed = entry ? this.columnsJudgedIn(entry, texts) : [];
    const hasLoosePath =
      !isLogged && texts.some((text) => HTTP_METHOD.test(text)) && texts.some((text) => text.startsWith("/"));

    return row.cells.flatMap((cell): Entry[] => {
      const at = sourceOf(cell.column);
      if (entry && cell.column === target) return withEncodingChecked([entry], cell.text, at);
      const isUrlColumn = urlColumns.includes(cell.column);
      if (!isUrlColumn && (isNarrowed || peers.includes(cell.column) || consumed.includes(cell.column))) return [];
      // Under headings that are not known, a query still shows what it is.
      if (hasLoosePath && QUERY.test(cell.text)) return [found(at, { url: cell.text.replace(/^\??/, "?") })];
      if (hasLoosePath && isPeer(cell.text)) return [];
      return this.readCell(cell, at, cell.column === urlColumns[0] || (isUrlColumn && isUrlCell(cell)));
    });
  }

  /** The columns that a request's entry stands for. A referrer's is left out, since it holds links of its own. */
  private columnsJudgedIn(entry: Entry, texts: string[]): number[] {
    const url = "submission" in entry ? entry.submission.url : "";
    const repeats = positionsOf(this.plan, "url", "host", "authority").filter((at) => url.includes(texts[at]));
    const ofServer = url.startsWith("/") ? positionsOf(this.plan, "query", "body", "cookie") : [];
    return [...repeats, ...ofServer, ...positionsOf(this.plan, "agent", "forwarded")];
  }

  private readCell(cell: Cell, source: Source, mustBeUrl: boolean): Entry[] {
    if (cell.text === "-" && !cell.link) return [];
    // An export of a log has each line in a cell.
    const json = cell.link || mustBeUrl ? undefined : parseJsonLine(cell.text);
    if (json) return new JsonReader().readLine(json, source);
    const logged = cell.link ? undefined : parseRecord(cell.text);
    if (logged) return [readRequest(logged, source)];
    const links: Found[] = linksInCell(cell, mustBeUrl).map((link) => found(source, link));
    return withEncodingChecked(links, cell.text, source);
  }
}

/** A hyperlink may lead elsewhere than its cell says, and then both addresses are judged. */
function linksInCell({ text, link }: Cell, mustBeUrl: boolean): Link[] {
  const written = urlsInValue(text, mustBeUrl && !link).map((url) => ({ url }));
  if (!link) return written;
  return [{ url: link, linkText: text }, ...written.filter(({ url }) => essence(url) !== essence(link))];
}

/** A spreadsheet adds a scheme and a final slash to the address that it links. */
function essence(url: string): string {
  return cleaned(url).replace(/^https?:\/\/|\/$/gi, "");
}

/** By column, up to the last that a log could have. */
function textsOf({ cells }: Row): string[] {
  const texts = Array<string>(Math.min(cells.at(-1)!.column + 1, 256)).fill("");
  for (const { column, text } of cells) if (column < texts.length) texts[column] = text;
  return texts;
}

function joined({ cells }: Row): string {
  return cells.map(({ text }) => text).join(",");
}
