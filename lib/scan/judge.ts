import { alongside } from "../core/alongside";
import { extended } from "../extended";
import { domainOf } from "../core/input/host";
import { maskPasswords } from "../core/input/passwords";
import { tryReadTarget } from "../core/input/read-target";
import { InputError, type Submission } from "../core/input/target";
import { type Failure, MISLEADING_LINK_TEXT, type Result } from "../core/verdict/result";
import type { Entry, Found, Source, Unread } from "../readers/entry";
import { findLinks } from "../core/input/prose/find-links";
import { OpenMessage, senderDomainOf } from "./message";
import type { Batch, ScanRow } from "./row";

export type Classify = (submissions: Submission[]) => Promise<(Result | Failure)[]>;

const EXCERPT_LENGTH = 200;

/** A stretch's entries, and for each the outcome of its link or its sender, where it has one. */
export interface Classified {
  entries: Entry[];
  outcomes: (Result | Failure)[][];
}

export async function classifyEntries(entries: Entry[], classify: Classify): Promise<Classified> {
  const outcomes = await alongside(entries, submissionsOf, async (all) => (all.length > 0 ? classify(all) : []));
  return { entries, outcomes };
}

/** Turns the entries of a scan into rows, stretch by stretch. A message may span several stretches. */
export class Judge {
  /** The message that is being read, after those that it is attached to. */
  private readonly messages: OpenMessage[] = [];

  judge({ entries, outcomes }: Classified): Batch {
    const batch: Batch = { rows: [], passed: [], messages: [] };
    for (const [index, entry] of entries.entries()) {
      const [outcome] = outcomes[index];
      if ("passed" in entry) batch.passed.push(entry.passed);
      else if ("opens" in entry) this.messages.push(new OpenMessage(entry.opens, entry.at, outcome));
      else if ("closes" in entry) {
        const message = this.messages.pop()!;
        if (this.messages.length > 0) this.messages.at(-1)!.attach(message);
        else batch.messages.push(message.summary());
      } else {
        const row = "submission" in entry ? toRow(entry, outcome) : withExcerpt(entry);
        batch.rows.push(row);
        this.messages.at(-1)?.add(row);
      }
    }
    return batch;
  }
}

function submissionsOf(entry: Entry): Submission[] {
  if ("submission" in entry) return [entry.submission];
  const sender = "opens" in entry ? senderDomainOf(entry.opens) : undefined;
  return sender ? [{ url: sender }] : [];
}

function toRow({ source, submission, linkText }: Found, result: Result | Failure): ScanRow {
  if ("error" in result) return withExcerpt({ error: result.error, source, input: submission.url });
  const checked = linkText ? withLinkTextChecked(result, linkText) : result;
  return extended(checked, { method: submission.method, source: masked(source) });
}

/** Enough of a bad row to know it by. It is masked before it is cut, since a cut could leave a password without its `@`. */
function withExcerpt({ error, input, source, verdict }: Unread): ScanRow {
  const text = input && maskPasswords(input);
  return {
    error: { ...error, message: maskPasswords(error.message), columns: error.columns?.map(maskPasswords) },
    input: text && text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text,
    source: masked(source),
    verdict,
  };
}

/** A heading, a key in JSON or an attachment's name may be a URL too. */
function masked(source: Source): Source {
  const { part, column } = source;
  if (!part && !column) return source;
  return extended(source, { part: part && maskPasswords(part), column: column && maskPasswords(column) });
}

/**
 * Adds a reason where a link's text names another site than its target. The verdict stays: honest newsletters do the
 * same through their click trackers.
 */
export function withLinkTextChecked(result: Result, linkText: string): Result {
  const shown = findLinks(linkText)
    .map((url) => tryReadTarget({ url }))
    .flatMap((target) => (target instanceof InputError ? [] : (target.host ?? [])));
  // Every host counts, or `bank.example (via evil.example)` would pass.
  const other = shown.find((host) => (domainOf(host) ?? host) !== (result.domain ?? result.host));
  if (!other) return result;
  const message = `The link's text shows ${other}, but it leads to ${result.host ?? "no web site"}.`;
  return { ...result, reasons: [{ code: MISLEADING_LINK_TEXT, message }, ...result.reasons] };
}
