import { InputError, orInputError, type Submission } from "@/lib/core/input/target";
import type { Unread } from "@/lib/readers/entry";
import { severityOf } from "@/lib/scan/groups/counts";
import { type Batch, isNotRead, type ScanRow, subjectOf } from "@/lib/scan/row";
import type { Failure } from "@/lib/core/verdict/result";
import { requestCheck } from "../api/request-check";
import { requestScan } from "../api/request-scan";
import { hasReason } from "../result/verdict-style";
import { type Answer, type JudgedLink, toAnswer } from "./answer";
import { type CurlCommand, readCurl } from "@/lib/core/verdict/paste/curl";
import { withUrlsParted } from "./clipboard";
import { readHeaderLines, readRawHttp } from "@/lib/core/verdict/paste/raw-http";

/** The form, as it is filled in. */
export interface Draft {
  text: string;
  /** Whether the method, headers and body are unfolded. Only then are they sent. */
  showsRequest: boolean;
  method: string;
  headers: string;
  body: string;
}

type Scanned = Pick<Batch, "rows" | "messages">;

const PASTED = "Pasted text";
/** An e-mail with its headers, which must reach the reader as it is. */
const MAIL_SOURCE = /^(?=[\w-]+:)(?=[^]*?^From:)(?=[^]*?^(?:Received|MIME-Version|Message-ID|Content-Type):)/imy;
const NOT_ONE_URL = /^(?:not-a-url|several-urls|unsupported-scheme|url-too-long)$/;
/** A space, or a host with a comma or with Chinese, Japanese, Korean or Thai in it, whose words need none. */
const MAY_HOLD_WORDS = /\s|^(?:[a-z]+:\/\/)?[^/?#]*[,;\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}]/u;
/** Spaces may belong to an attack in a query, or start a sentence that holds another link. */
const WORDS_AFTER_QUERY = /^([^\s?]*\?\S*)[ \t]+(?=\S)(?=.*\w(?:\.|\[\.\])\w)(.*)$/gm;
const NO_LINK = "No link was found in this. Paste one such as https://example.com/page, or a message that holds one.";

export async function judgeDraft(draft: Draft, signal: AbortSignal): Promise<Answer | Failure> {
  const command = orInputError(() => readRequests(draft));
  if (command instanceof InputError) return { error: command };
  return command ? judgeRequests(command, signal) : judgeText(draft.text.trim(), signal);
}

export async function judgeFile(file: File, signal: AbortSignal): Promise<Answer | Failure> {
  return answerFrom(await scan(file, signal));
}

/** The requests that the form spells out, in its box or in its fields. Null where it holds only text. */
function readRequests({ text, showsRequest, method, headers: lines, body }: Draft): CurlCommand | null {
  const raw = readRawHttp(text);
  const whole = raw ? { requests: [raw], files: [] } : readCurl(text);
  if (!showsRequest || !(method + lines + body).trim()) return whole?.requests.length ? whole : null;
  if (whole) throw new InputError("two-requests", "The box holds a whole request. Fold away the fields below it.");
  const { headers, rest } = readHeaderLines(lines.split("\n").filter((line) => line.trim()));
  if (rest.length > 0)
    throw new InputError("bad-header", `Write each header as “Name: value”. This is not: ${rest[0]}`);
  return { requests: [{ url: text, method, headers, body }], files: [] };
}

async function judgeRequests({ requests, files }: CurlCommand, signal: AbortSignal): Promise<Answer | Failure> {
  const source = { file: PASTED };
  const links: JudgedLink[] = [];
  const unread: Unread[] = [];
  for (const sent of requests) {
    const result = await requestCheck(sent, signal);
    if ("error" in result) unread.push({ ...result, source, input: sent.url });
    else links.push({ result, sent });
  }
  if (links.length === 0) return unread[0];
  const error = { code: "file-not-sent", message: "The command sends this file. Paste what it holds in its place." };
  return toAnswer(links, [...unread, ...files.map((input) => ({ error, source, input }))]);
}

/** Text is read both as one URL and as words with links among them, since either reading alone can miss a threat. */
async function judgeText(pasted: string, signal: AbortSignal): Promise<Answer | Failure> {
  if (pasted.search(MAIL_SOURCE) === 0) return judgeFile(new File([pasted], PASTED), signal);
  const text = withUrlsParted(pasted);
  const sent: Submission = { url: text };
  const result = await requestCheck(sent, signal);
  const whole = "error" in result ? result : toAnswer([{ result, sent }]);
  const mayHoldLinks = "error" in result ? NOT_ONE_URL.test(result.error.code) : MAY_HOLD_WORDS.test(text);
  if (!mayHoldLinks) return whole;

  // A scan takes a lone word for one URL, which is the reading above, and searches it only within a sentence.
  const prose = /\s/.test(text) ? text.replace(WORDS_AFTER_QUERY, "$1 $2\n$1\n$2") : `See ${text}`;
  const { rows, messages } = await scan(new File([prose], PASTED), signal);
  const urls = new Set(rows.map(subjectOf));
  const found = answerFrom({ rows: rows.filter((row) => !isOnlyWords(row) && !isLinkWithWords(row, urls)), messages });
  if ("error" in found) {
    if (found.error.code !== "no-url-found") return found;
    return "error" in result && /\s/.test(text) ? { error: { ...found.error, message: NO_LINK } } : whole;
  }
  if ("error" in result) return found;
  return withWholeReading(found, { result, sent });
}

/** Adds the reading of all the text as one URL, where that tells something that its links do not. */
function withWholeReading(found: Answer, whole: Required<JudgedLink>): Answer {
  const { result, sent } = whole;
  const links = found.links.map((link) => link.result);
  const isWorst = links.every((link) => severityOf(result) >= severityOf(link));
  // As a mail program leaves a long link.
  const mayBeFolded = sent.url.includes("\n") && !/\S[ \t]+\S/.test(sent.url);
  if (mayBeFolded && isWorst && links.length === 1) return toAnswer([whole], found.unread);
  const counts =
    hasReason(result, "request-model") ||
    links.some(({ url }) => url === result.url) ||
    (mayBeFolded && (isWorst || links.every(({ host }) => host !== result.host)));
  return counts ? toAnswer([whole, ...found.links], found.unread) : found;
}

async function scan(file: File, signal: AbortSignal): Promise<Scanned> {
  const scanned: Scanned = { rows: [], messages: [] };
  for await (const { rows, messages } of requestScan(file, "", signal)) {
    scanned.rows.push(...rows);
    scanned.messages.push(...messages);
  }
  return scanned;
}

function answerFrom({ rows, messages }: Scanned): Answer | Failure {
  const links = rows.flatMap((result) => ("error" in result ? [] : { result }));
  const unread = rows.filter(isNotRead);
  // An archive may hold other files beside its messages, and no message speaks for those.
  const isAllMail = rows.every(({ source }) => source.message !== undefined);
  const message = isAllMail ? messages.toSorted((a, b) => severityOf(b) - severityOf(a)).at(0) : undefined;
  if (links.length > 0 || message || unread.some(({ verdict }) => verdict)) return toAnswer(links, unread, message);
  return unread[0] ?? { error: { code: "no-url-found", message: NO_LINK } };
}

/** In a list, a line without a URL is a fault. Here it is the "Reply" that was copied along. */
function isOnlyWords(row: ScanRow): boolean {
  return "error" in row && row.error.code === "not-a-url" && !row.input?.includes("//");
}

/** Whether a row is one of the links again, with harmless words after it. */
function isLinkWithWords(row: ScanRow, urls: Set<string>): boolean {
  const [link, words] = subjectOf(row).split(/\s/);
  return !("error" in row) && words !== undefined && urls.has(link) && !hasReason(row, "request-model");
}
