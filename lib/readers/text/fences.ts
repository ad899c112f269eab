import type { Line } from "./lines";

/** A run of lines inside one of Markdown's fences, or between two. */
export interface Block {
  /** What its fence calls it, in lower case. Undefined outside a fence. */
  language?: string;
  lines: AsyncIterable<Line>;
}

const OPENING = /^[ \t]*(`{3,}|~{3,})[ \t]*([\w+#.-]*)[^`~]*$/;

/** A fence that follows an open quote is inside a cell of CSV, and one with nothing after it encloses nothing. */
export function hasFence(start: string): boolean {
  const at = start.search(/^[ \t]*(?:`{3,}[^`\r\n]*|~~~[\w ]*)[\r\n]\s*\S/m);
  const before = start.slice(0, Math.max(0, at));
  return at >= 0 && !(/[,;\t|]"/.test(before) && before.split('"').length % 2 === 0);
}

/** The blocks of a text, each with its opening or closing fence left out. What a caller leaves of one is passed over. */
export async function* splitAtFences(lines: AsyncIterable<Line>): AsyncGenerator<Block> {
  const iterator = lines[Symbol.asyncIterator]();
  let fence: { mark: string; language: string } | undefined;
  let [isInBlock, isAtEnd] = [false, false];

  async function next(): Promise<IteratorResult<Line>> {
    if (!isInBlock) return { done: true, value: undefined };
    const line = await iterator.next();
    const [, mark, language] = (!line.done && OPENING.exec(line.value.text)) || [];
    if (!line.done && !(mark && (!fence || (mark.startsWith(fence.mark) && !language)))) return line;
    [isInBlock, isAtEnd] = [false, Boolean(line.done)];
    fence = fence || !mark ? undefined : { mark, language: language.toLowerCase() };
    return { done: true, value: undefined };
  }

  try {
    while (!isAtEnd) {
      isInBlock = true;
      yield { language: fence?.language, lines: { [Symbol.asyncIterator]: () => ({ next }) } };
      while (isInBlock) await next();
    }
  } finally {
    await iterator.return?.();
  }
}
