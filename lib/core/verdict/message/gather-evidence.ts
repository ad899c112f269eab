import type { Message } from "../../document";
import { readAuthentication } from "../../input/mail/authentication";
import { MAX_SENDERS, recipientsOf, type Sender } from "../../input/mail/senders";
import type { Policy } from "../../policy/policy";
import { BUILT_IN_BRANDS } from "../../sites/brands";
import type { Result } from "../result";
import { isLink, isNotRead, type Row, type Unread } from "../row";
import type { MessageEvidence } from "./evidence";
import { mailLinkOf, senderLinkOf } from "./links";
import { MAX_TEXT_LENGTH } from "./wording";

/** What the detectors said of a message's parts. */
export interface Judged {
  /** One for each of its own links and unread parts. */
  rows: Row[];
  senders: (Sender & { result?: Result })[];
  /** For a link that the request detector flags, its result without that detector. */
  asLink: Map<Row, Result>;
}

export function evidenceOf(message: Message, { rows, senders, asLink }: Judged, policy?: Policy): MessageEvidence {
  const { headers, subject = "", text, attachments, source } = message;
  const judged = senders.map(({ result, ...sender }) => ({ ...sender, link: result && senderLinkOf(result) }));
  const author = judged.find(({ role }) => role === "from");
  const pastLimit = (isPast: boolean, code: string, message: string): Unread[] =>
    isPast ? [{ source, error: { code, message } }] : [];
  const names = new Set(attachments.map(({ name }) => name));
  const inArchive = (part = ""): boolean => {
    const [outer, inner] = part.slice(source.part ? source.part.length + 3 : 0).split(" › ");
    return inner !== undefined && names.has(outer) && /\.\w+$/.test(part);
  };
  return {
    headers,
    subject,
    text,
    attachments,
    author,
    senders: judged,
    recipients: recipientsOf(message),
    authentication: readAuthentication(headers, author?.domain, policy?.data.mailServers),
    links: rows.filter(isLink).map((row) => mailLinkOf(row, asLink.get(row))),
    unread: [
      ...rows.filter(isNotRead),
      ...pastLimit(
        senders.length > MAX_SENDERS,
        "too-many-senders",
        `It names over ${MAX_SENDERS} senders, and the rest were not read.`,
      ),
      ...pastLimit(
        text.length > MAX_TEXT_LENGTH,
        "text-too-long",
        "Its text is so long that only its start was read for its words.",
      ),
    ],
    members: [...new Set(rows.map(({ source }) => source.part))].filter(inArchive) as string[],
    brands: policy?.data.brands ?? BUILT_IN_BRANDS,
  };
}
