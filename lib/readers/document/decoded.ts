import type { Source } from "../../core/document";
import { decode } from "../process/decoder";
import type { Content, Job } from "../decode/job";
import { type Context, withPart } from "../entry";

/** A server's readers replace this, to share the one decoder of their parent. */
export const decoder = { decode };

/** What is in a PDF or a picture, by page. Decoding is done in a process that is ended where it passes a cap. */
export async function contentsOf(
  kind: Job["kind"],
  content: Uint8Array,
  { source, budget }: Context,
): Promise<(Content & { source: Source })[]> {
  // A view would take all of its buffer along to a thread.
  const own = content.length < content.buffer.byteLength ? new Uint8Array(content) : content;
  const { contents, seconds } = await decoder.decode({ kind, content: own, seconds: budget.secondsLeft });
  budget.spendSeconds(seconds);
  const said = new Set<string>();
  const isNew = (key: string): boolean => !said.has(key) && Boolean(said.add(key));
  return contents
    .filter((each) => !("error" in each) || isNew(`${each.page} ${each.error.message}`))
    .sort((a, b) => (a.page ?? Number.MAX_VALUE) - (b.page ?? Number.MAX_VALUE))
    .map((each) => ({ ...each, source: each.page ? withPart(source, `page ${each.page}`) : source }));
}
