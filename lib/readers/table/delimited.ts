import Papa from "papaparse";
import { MAX_LINE_LENGTH } from "../limits";
import { type Line, LINE_TOO_LONG } from "../text/lines";
import type { Row } from "./row";

export const STRAY_QUOTE = "A quote in this row is never closed, or stands in the wrong place.";

/** Parses row by row, so that each knows its line, and a stray quote costs one row instead of the rest of the file. */
export async function* delimitedRows(lines: AsyncIterable<Line> | Line[], delimiter: string): AsyncGenerator<Row> {
  const parser = new RowParser(delimiter);
  for await (const line of lines) yield* parser.add(line);
  yield* parser.abandon();
}

class RowParser {
  /** The lines of a row whose quoted cell is still open. */
  private held: Line[] = [];
  private heldLength = 0;
  private readonly paddedQuote: RegExp;
  private readonly papa: Papa.Parser;

  constructor(private readonly delimiter: string) {
    this.papa = new Papa.Parser({ delimiter, newline: "\n" });
    this.paddedQuote = new RegExp(`(^|[${delimiter}]) +"(?!"(?![${delimiter}]|$))`, "g");
  }

  *add(line: Line): Generator<Row> {
    // A line is parsed as if the open cell began on it, so that a long cell is not parsed again for each of its lines.
    const { cells, fault } = this.parse(this.held.length > 0 ? `"${line.text}` : line.text);
    this.heldLength += line.text.length + 1;
    if (this.held.length > 0 && (line.tooLong || fault === "InvalidQuotes" || this.heldLength > MAX_LINE_LENGTH)) {
      yield* this.abandon();
      yield* this.add(line);
    } else if (fault === "MissingQuotes") {
      this.held.push(line);
    } else {
      const lines = [...this.held, line];
      [this.held, this.heldLength] = [[], 0];
      yield lines.length > 1 ? this.rowOf(lines) : toRow(line, cells, fault);
    }
  }

  /** Gives up on an open quote, and reads each held line as a row of its own. */
  *abandon(): Generator<Row> {
    const lines = this.held;
    [this.held, this.heldLength] = [[], 0];
    for (const line of lines) yield this.rowOf([line]);
  }

  private rowOf(lines: Line[]): Row {
    const { cells, fault } = this.parse(lines.map(({ text }) => text).join("\n"));
    return toRow(lines[0], cells, fault);
  }

  private parse(text: string): { cells: string[]; fault?: string } {
    if (!text.includes('"')) return { cells: text.split(this.delimiter) };
    const unpadded = text.trimEnd().replace(this.paddedQuote, '$1"');
    const { data, errors }: Papa.ParseResult<string[]> = this.papa.parse(unpadded, 0, false);
    return { cells: data[0], fault: errors[0]?.code };
  }
}

function toRow({ number, text, tooLong }: Line, texts: string[], fault?: string): Row {
  if (tooLong) return { line: number, cells: [], fault: { message: LINE_TOO_LONG } };
  if (fault) return { line: number, cells: [], fault: { message: STRAY_QUOTE, input: text } };
  const cells = texts.map((cell, column) => ({ column, text: cell.trim() })).filter((cell) => cell.text);
  return { line: number, cells, width: texts.length };
}
