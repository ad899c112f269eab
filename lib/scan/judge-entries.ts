import type { Failure, Result } from "../verdict/result";
import type { Classify } from "./classify-once";
import type { Entry, Found, Unread } from "./formats/entry";
import { withLinkTextChecked } from "./misleading-link";
import type { Batch, ScanRow } from "./row";

const EXCERPT_LENGTH = 200;
const PASSWORD = /((?:^|[/\\\s])[^\s/\\:@]{0,100}):(?![/\\])[^\s/\\]{1,200}@/g;

/** Gives each URL of a stretch of a file its row. */
export async function judgeEntries(entries: Entry[], classify: Classify): Promise<Batch> {
  const listed = entries.filter((entry) => "source" in entry);
  const results = await classify(listed.flatMap((entry) => ("submission" in entry ? [entry.submission] : [])));
  let next = 0;
  return {
    rows: listed.map((entry) => ("submission" in entry ? toRow(entry, results[next++]) : withExcerpt(entry))),
    passed: entries.filter((entry) => "passed" in entry).map((entry) => entry.passed),
  };
}

function toRow({ source, submission, linkText }: Found, result: Result | Failure): ScanRow {
  if ("error" in result) return withExcerpt({ error: result.error, source, input: submission.url });
  return { ...(linkText ? withLinkTextChecked(result, linkText) : result), method: submission.method, source };
}

/** Enough of a bad row to know it by. A password is masked, as it is in a result. */
function withExcerpt({ error, input, source }: Unread): ScanRow {
  const masked = input?.slice(0, 3 * EXCERPT_LENGTH).replace(PASSWORD, "$1:***@");
  return {
    error,
    input: masked && masked.length > EXCERPT_LENGTH ? `${masked.slice(0, EXCERPT_LENGTH)}…` : masked,
    source,
  };
}
