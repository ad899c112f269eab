import type { Line } from "./lines";

/** The header that a log had last. A program that is not told of a rotation writes no new one. */
export class LastHeader {
  private last?: { text: string; heads(line: string): boolean | Promise<boolean> };

  /** `heads` tells a record under that header from any other line, another header included. */
  note(text: string, heads: (line: string) => boolean | Promise<boolean>): void {
    this.last = { text, heads };
  }

  /** The header as a line 0, where a file starts with one of its records. */
  async missingFrom(head: Line[]): Promise<Line | undefined> {
    const [{ last }, first] = [this, head.find(({ text }) => text.trim())];
    return last && first && (await last.heads(first.text)) ? { number: 0, text: last.text, tooLong: false } : undefined;
  }
}
