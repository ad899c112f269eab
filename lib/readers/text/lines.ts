import type { NotRead, Source } from "../../core/document";
import { BAD_ROW, notRead } from "../entry";
import { MAX_LINE_LENGTH } from "../limits";

export interface Line {
  number: number;
  /** Empty where the line is too long. */
  text: string;
  tooLong: boolean;
  /** Whether the text ends without ending it. */
  isOpen?: true;
}

export const LINE_BREAK = /\r\n?|\n/;

/** Numbers lines as an editor does. Unlike `readline`, it never holds more of a line than the limit. */
export async function* splitLines(chunks: AsyncIterable<string>): AsyncGenerator<Line> {
  let number = 0;
  let pending = "";
  let endedInReturn = false;
  const finish = (text: string): Line => {
    const tooLong = text.length > MAX_LINE_LENGTH;
    return { number: ++number, text: tooLong ? "" : text, tooLong };
  };
  for await (const chunk of chunks) {
    const pieces: string[] = chunk.slice(endedInReturn && chunk.startsWith("\n") ? 1 : 0).split(LINE_BREAK);
    endedInReturn = chunk.endsWith("\r");
    for (const [index, piece] of pieces.entries()) {
      if (pending.length <= MAX_LINE_LENGTH) pending += piece;
      if (index === pieces.length - 1) break;
      yield finish(pending);
      pending = "";
    }
  }
  if (pending) yield { ...finish(pending), isOpen: true };
}

export const LINE_TOO_LONG = `The line is longer than ${MAX_LINE_LENGTH.toLocaleString("en")} characters.`;

export function badRow(source: Source, message: string, input?: string): NotRead {
  return notRead(source, BAD_ROW, message, input);
}
