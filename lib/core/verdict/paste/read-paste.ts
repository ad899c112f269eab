import type { Found, Item, Message, NotRead } from "../../document";
import { shownHeadersIn } from "../../input/mail/shown-headers";
import { findLinks } from "../../input/prose/find-links";
import { tryReadTarget } from "../../input/read-target";
import { InputError, orInputError, type Submission } from "../../input/target";
import { readCurl } from "./curl";
import { readHttp2, readRawHttp } from "./raw-http";

/** What a person pasted, read. It is plain data. */
export interface Paste {
  items: Item[];
  /** All of it as one URL, where it may be that as well as words with links among them. */
  whole?: Submission;
}

/** Reads text as a file would be: as a raw e-mail, a page, a log, a table or prose. */
export type TextReader = (text: string) => Promise<Item[]>;

export const PASTED = { file: "Pasted text" };

/** An e-mail with the headers that servers write, which must reach its reader as it is. */
const RAW_MAIL = [/^(?:From \S.*\n)?[\w-]+:/, /^From:/im, /^(?:Received|MIME-Version|Message-ID|Content-Type):/im];
/** Where a second URL starts without a gap: after a letter, a digit or a comma, or straight after the first one's host. */
const SECOND_URL = /(?=h[tx]{2}ps?:\/\/)(?:(?<=[a-z\d,;])(?<!%[\da-f]{2})|(?<=:\/\/[^\s/]{1,255}\/))/gi;
const NOT_ONE_URL = /^(?:not-a-url|several-urls|unsupported-scheme|url-too-long)$/;
/** A space, or a host with a comma or with Chinese, Japanese, Korean or Thai in it, whose words need none. */
const MAY_HOLD_WORDS =
  /\s|^(?:[a-z]+:\/\/)?[^/?#]*(?:[,;\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}]|[a-z]\.\p{Lu})/u;
/** Spaces may belong to an attack in a query, or start a sentence that holds another link. */
const WORDS_AFTER_QUERY = /^([^\s?]*\?\S*)[ \t]+(?=\S)(?=.*\w(?:\.|\[\.\])\w)(.*)$/gm;
const FILE_NOT_SENT = {
  code: "file-not-sent",
  message: "The command sends this file. Paste what it holds in its place.",
};
const RAW_MAIL_UNREAD = {
  code: "encoded-text",
  message: "This is an e-mail's source, whose encoded parts are not read here. Paste the message as it is shown.",
};

const linksIn = (text: string): Found[] => findLinks(text).map((url) => ({ source: PASTED, submission: { url } }));

export function isRawMail(text: string): boolean {
  return RAW_MAIL.every((pattern) => pattern.test(text));
}

export function withUrlsParted(text: string): string {
  return text.replace(SECOND_URL, "\n");
}

/** Without `readText`, whatever is no request and no e-mail is read as prose. Throws an InputError. */
export async function readPaste(pasted: string, readText?: TextReader): Promise<Paste> {
  const text = pasted.trim();
  const requests = readRequests(text);
  if (requests && !requests.isInProse) return { items: requests.items };

  const isRaw = isRawMail(text);
  const raw = isRaw ? await readText?.(text) : undefined;
  if (raw?.some((item) => "items" in item)) return { items: raw };
  const shown = readShownMail(text, isRaw ? [{ source: PASTED, error: RAW_MAIL_UNREAD }] : []);
  if (shown) return { items: [shown] };

  const { items, whole } = await readUrls(withUrlsParted(text), readText ?? (async (prose) => linksIn(prose)));
  return requests ? { items: [...requests.items, ...items] } : { items, whole };
}

/** The requests that a text spells out whole. */
export function readRequests(text: string): { items: Item[]; isInProse: boolean } | null {
  const found = (submission: Submission): Found => ({ source: PASTED, submission });
  const raw = readRawHttp(text);
  if (raw) return { items: [found(raw)], isInProse: false };
  const http2 = readHttp2(text);
  if (http2) return { items: [found(http2.request), ...linksIn(http2.above)], isInProse: false };

  const curl = orInputError(() => readCurl(text));
  // In prose, an apostrophe is no quote that was left open.
  if (curl instanceof InputError && /^(?:[$>] )?curl/.test(text)) throw curl;
  if (curl instanceof InputError || !curl?.requests.length) return null;
  const files = curl.files.map((input): NotRead => ({ source: PASTED, error: FILE_NOT_SENT, input }));
  return { items: [...curl.requests.map(found), ...files], isInProse: curl.above !== "" };
}

function readShownMail(text: string, unread: NotRead[]): Message | undefined {
  const [headers] = shownHeadersIn(text);
  if (!headers) return undefined;
  const [subject, date] = ["subject", "date"].map((wanted) => headers.find(([name]) => name === wanted)?.[1]);
  const source = { ...PASTED, message: 1 };
  const items = [...linksIn(withUrlsParted(text)), ...unread].map((item) => ({ ...item, source }));
  return { source, headers, subject, date, text, attachments: [], items };
}

/** Text is read both as one URL and as words with links among them, since either reading alone can miss a threat. */
async function readUrls(text: string, readText: TextReader): Promise<Paste> {
  const whole = { url: text };
  const target = tryReadTarget(whole);
  const mayHoldLinks = target instanceof InputError ? NOT_ONE_URL.test(target.code) : MAY_HOLD_WORDS.test(text);
  if (!mayHoldLinks) return { items: [], whole };
  // A reader takes a lone word for one URL, which is the other reading.
  if (!/\s/.test(text)) return { items: linksIn(text), whole };
  const items = await readText(text.replace(WORDS_AFTER_QUERY, "$1 $2\n$1\n$2"));
  return { items, whole: target instanceof InputError ? undefined : whole };
}
