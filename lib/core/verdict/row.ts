import { type Found, type NotRead, SKIPPED, type Source } from "../document";
import { maskPasswords } from "../input/passwords";
import { type Finding, verdictOf } from "./finding";
import { withLinkTextChecked } from "./link/link-text";
import type { Failure, Result } from "./result";
import { type Rated, worstOf } from "./verdict";

export interface Unread extends Omit<NotRead, "page"> {
  /** Where hiding from the reader is itself a finding, as it is for an attachment's script. */
  verdict?: "suspicious";
}

export type LinkRow = Result & { source: Source; method?: string };
/** A result, or the error in its place, with where it came from. */
export type Row = LinkRow | Unread;

const EXCERPT_LENGTH = 200;

export function isLink(row: Row): row is LinkRow {
  return !("error" in row);
}

/** Whether a row stands for something that may hold a link and was not judged. What has one is not clean. */
export function isNotRead(row: Row): row is Unread {
  return "error" in row && row.error.code !== SKIPPED;
}

export function linkRow({ source, submission, linkText }: Found, result: Result | Failure): Row {
  if ("error" in result) return unreadRow({ error: result.error, source, input: submission.url });
  const checked = linkText ? withLinkTextChecked(result, linkText) : result;
  // Once a row, a spread that adds keys would cost a log a tenth of its time on Node 20.
  return Object.assign({}, checked, { method: submission.method, source: masked(source) });
}

/** Enough of a bad row to know it by. It is masked before it is cut, since a cut could leave a password without its `@`. */
export function unreadRow({ error, input, source, page }: NotRead): Unread {
  const text = input && maskPasswords(input);
  return {
    error: { ...error, message: maskPasswords(error.message), columns: error.columns?.map(maskPasswords) },
    input: text && text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text,
    source: masked(source),
    // A page that is mailed as a file, and hides all that it does, is how phishing gets past link filters.
    verdict: page?.isAttachment && !page.showsTarget ? "suspicious" : undefined,
  };
}

/** A heading, a key in JSON or an attachment's name may be a URL too. */
function masked(source: Source): Source {
  const { part, column } = source;
  if (!part && !column) return source;
  return { ...source, part: part && maskPasswords(part), column: column && maskPasswords(column) };
}

export function unreadFinding({ error: { code, message }, source: { part }, verdict }: Unread): Finding {
  return { code, severity: verdict ?? "unknown", about: part, message: part ? `${part}: ${message}` : message };
}

/** The verdict on rows that have no more in common than a file, a host or a client: that of the worst. */
export function verdictOfRows(rows: (Rated | Unread)[]): Rated {
  const rated = rows.map((row) => ("error" in row ? verdictOf(0, isNotRead(row) ? [unreadFinding(row)] : []) : row));
  const { verdict, probability } = worstOf([verdictOf(0, []), ...rated]);
  return { verdict, probability };
}
