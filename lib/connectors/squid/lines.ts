import { MAX_URL_BYTES } from "../../core/input/target";

/** Enough of a longer line to find its channel, and to refuse its URL as too long. */
const KEPT = 2 * MAX_URL_BYTES;

/** The lines that each chunk completes. So a lone question waits for nothing, and a burst is judged as one batch. */
export async function* linesAsTheyCome(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<string[]> {
  let begun = "";
  for await (const chunk of chunks) {
    const lines = (begun + chunk).split("\n").map((line) => line.slice(0, KEPT));
    begun = lines.pop()!;
    if (lines.length > 0) yield lines;
  }
  if (begun) yield [begun];
}
