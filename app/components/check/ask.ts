import type { Batch } from "@/lib/scan/batch";
import { InputError, orInputError, type Submission } from "@/lib/core/input/target";
import { distinctLinks, refusalOf } from "@/lib/core/verdict/paste/judge-paste";
import { readRequests } from "@/lib/core/verdict/paste/read-paste";
import { overallVerdict, toUnreadPart } from "@/lib/core/verdict/reply";
import { isLink, isNotRead } from "@/lib/core/verdict/row";
import { worstOf } from "@/lib/core/verdict/verdict";
import { placeOf } from "@/lib/scan/row";
import type { Failure } from "@/lib/core/verdict/result";
import { requestCheck, requestTextCheck } from "../api/request-check";
import { requestScan } from "../api/request-scan";
import type { Answer } from "./answer";
import { readHeaderLines } from "@/lib/core/verdict/paste/raw-http";

/** The form, as it is filled in. */
export interface Draft {
  text: string;
  /** Whether the method, headers and body are unfolded. Only then are they sent. */
  showsRequest: boolean;
  method: string;
  headers: string;
  body: string;
}

export async function askAboutDraft(draft: Draft, signal: AbortSignal): Promise<Answer | Failure> {
  const sent = orInputError(() => requestIn(draft));
  if (sent instanceof InputError) return { error: sent };
  if (!sent) {
    const answer = await requestTextCheck(draft.text, signal);
    // A pasted mailbox holds other messages than the one that is told of.
    const isAlone = (draft.text.match(/^From \S.*\r?\n[\w-]+:/gm) ?? []).length < 2;
    return "error" in answer || isAlone ? { ...answer, original: draft.text } : { ...answer, messageUrls: [] };
  }
  const result = await requestCheck(sent, signal);
  if ("error" in result) return result;
  const { verdict, probability, reasons } = result;
  return {
    verdict,
    probability,
    reasons,
    isMessage: false,
    links: [{ ...result, part: "", judged: sent }],
    unread: [],
  };
}

export async function askAboutFile(file: File, signal: AbortSignal): Promise<Answer | Failure> {
  const { rows, messages }: Pick<Batch, "rows" | "messages"> = { rows: [], messages: [] };
  for await (const batch of requestScan(file, "", signal)) {
    rows.push(...batch.rows);
    messages.push(...batch.messages);
  }
  const refusal = refusalOf(rows, messages);
  if (refusal) return { error: refusal };
  const links = distinctLinks(rows.filter(isLink)).map((row) => ({ ...row, part: row.source.part ?? "" }));
  const unread = rows.filter(isNotRead).map((row) => ({ ...toUnreadPart(row), part: placeOf(row.source) }));
  const told = messages.length > 0 ? worstOf(messages).source : undefined;
  const own = rows.filter(({ source }) => source.message === told?.message);
  const original = messages.length === 1 && own.length === rows.length ? file : undefined;
  const messageUrls = own.filter(isLink).map(({ url }) => url);
  return { ...overallVerdict(rows, messages), links, unread, original, messageUrls };
}

/** The request that the form's own fields spell out, where they are unfolded and filled in. */
function requestIn({ text, showsRequest, method, headers: lines, body }: Draft): Submission | null {
  if (!showsRequest || !(method + lines + body).trim()) return null;
  if (readRequests(text))
    throw new InputError("two-requests", "The box holds a whole request. Fold away the fields below it.");
  const { headers, rest } = readHeaderLines(lines.split("\n").filter((line) => line.trim()));
  if (rest.length > 0)
    throw new InputError("bad-header", `Write each header as “Name: value”. This is not: ${rest[0]}`);
  return { url: text, method, headers, body };
}
