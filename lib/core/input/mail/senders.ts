import { decodeWords } from "postal-mime";
import type { Header, Message } from "../../document";
import { withoutInvisible } from "../debris";
import { domainOf, isWholeHost, readHost } from "../host";
import { shownHeadersIn } from "./shown-headers";

export interface Mailbox {
  /** As a reader sees it. Empty where there is none. */
  name: string;
  address: string;
  /** Lower-case, in punycode. */
  host: string;
  /** The registrable one. */
  domain: string;
}

/** Someone whom a message claims to come from, or to be answered to. */
export interface Sender extends Mailbox {
  /** `forwarded` is the author of a message that is quoted in the text. */
  role: "from" | "sender" | "reply-to" | "forwarded";
}

const QUOTED = String.raw`"(?:\\.|[^"\\]){0,998}"`;
const ENCODED_WORD = String.raw`=\?[^?\s]{1,40}\?[bq]\?[^?]{0,998}\?=`;
const ADDRESS = String.raw`[^\s<>@,;:"()[\]]{1,64}@[^\s<>@,;:"()[\]]{1,255}`;
/** Text in which a comma or an address is only part of a name; an address in brackets; a bare one; a separator. */
const TOKEN = new RegExp(
  String.raw`${QUOTED}(?!@)|${ENCODED_WORD}|\([^()]{0,998}\)|<(?<angled>[^<>]{1,998})>|(?<bare>(?:${QUOTED}(?=@))?@?${ADDRESS}|${QUOTED}@[\w.-]+)|(?<separator>[,;])`,
  "gi",
);
const ADDRESSES = new RegExp(ADDRESS, "g");
/** Far more than any mail has. The rest are reported as not read. */
export const MAX_SENDERS = 100;

export function valuesOf(headers: Header[], wanted: string): string[] {
  return headers.filter(([name]) => name === wanted).map(([, value]) => value);
}

function mailboxOf(written: string, name = ""): Mailbox | [] {
  const address = withoutInvisible(written).trim();
  const host = address.includes("@") && readHost(address.slice(address.lastIndexOf("@") + 1).replace(/['\s].*/, ""));
  return host ? { name, address, host, domain: domainOf(host) ?? host } : [];
}

/** The addresses that are written out in a name or a subject. */
export function addressesIn(text: string): Mailbox[] {
  if (!text.includes("@")) return [];
  return (text.match(ADDRESSES) ?? []).flatMap((address) => mailboxOf(address)).filter(({ host }) => isWholeHost(host));
}

/**
 * Every mailbox of a header. A parser that keeps to RFC 5322 drops what is malformed, and phishing is malformed on
 * purpose: `PayPal, <a@b.example>`, two addresses after one name, or all of it as one encoded word.
 */
export function mailboxesIn(header: string): Mailbox[] {
  const value = header.replace(/\s+/g, " ");
  const mailboxes: Mailbox[] = [];
  let [start, angled, bare]: [number, string[], string[]] = [0, [], []];
  function endMailbox(end: number): void {
    const addresses = angled.length > 0 ? angled : bare;
    // Without an address, what stands before a comma is part of the next name.
    if (addresses.length === 0) return;
    const rest = value.slice(start, end).replace(angled.length > 0 ? /<[^<>@]*@[^<>]*>/g : bare[0], " ");
    const name = withoutInvisible(decodeWords(rest))
      .replace(/["\\\s]+/g, " ")
      .replace(/^[ ,'(]+|[ ,')]+$/g, "");
    for (const address of addresses) mailboxes.push(...[mailboxOf(address, name)].flat());
    [start, angled, bare] = [end + 1, [], []];
  }
  for (const { groups, index } of value.matchAll(TOKEN)) {
    if (groups!.angled?.includes("@")) angled.push(groups!.angled);
    else if (groups!.bare) bare.push(groups!.bare);
    else if (groups!.separator) endMailbox(index);
    if (mailboxes.length + angled.length + bare.length > MAX_SENDERS) break;
  }
  endMailbox(value.length);
  if (mailboxes.length > 0) return mailboxes;
  const unwrapped = decodeWords(value).replace(/["()]|=\?/g, " ");
  return unwrapped === value ? [] : mailboxesIn(unwrapped);
}

/** Those of `From` come first. One more than the limit says that there are too many. */
export function sendersOf({ headers, text }: Pick<Message, "headers" | "text">): Sender[] {
  const as = (role: Sender["role"], values: string[]): Sender[] =>
    values
      .slice(0, MAX_SENDERS + 1)
      .flatMap(mailboxesIn)
      .map((mailbox) => Object.assign(mailbox, { role }));
  const all = [
    ...(["from", "sender", "reply-to"] as const).flatMap((role) => as(role, valuesOf(headers, role))),
    ...as(
      "forwarded",
      shownHeadersIn(text).flatMap((block) => valuesOf(block, "from")),
    ),
  ];
  return all.slice(0, MAX_SENDERS + 1);
}

/** Whom it was sent to, as far as it says. */
export function recipientsOf({ headers }: Pick<Message, "headers">): Mailbox[] {
  return ["delivered-to", "x-original-to", "to"].flatMap((name) =>
    valuesOf(headers, name).slice(0, 3).flatMap(mailboxesIn),
  );
}

/** The name in `From`, also where no address follows it. */
export function nameOfAuthor(headers: Header[], senders: Sender[]): string {
  return senders[0]?.role === "from" ? senders[0].name : decodeWords(valuesOf(headers, "from")[0] ?? "");
}
