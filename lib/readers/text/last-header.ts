/** The header that a log had last. A program that is not told of a rotation writes no new one. */
export class LastHeader {
  private last?: { text: string; heads(line: string): boolean | Promise<boolean> };

  /** `heads` tells a record under that header from any other line, another header included. */
  note(text: string, heads: (line: string) => boolean | Promise<boolean>): void {
    this.last = { text, heads };
  }

  /** The header, where a file's first line is one of its records. */
  async missingAbove(firstLine: string): Promise<string | undefined> {
    const { last } = this;
    return (await last?.heads(firstLine)) ? last!.text : undefined;
  }
}
