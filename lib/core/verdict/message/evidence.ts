import type { Message } from "../../document";
import type { Authentication } from "../../input/mail/authentication";
import type { Mailbox, Sender } from "../../input/mail/senders";
import type { Brands } from "../../sites/brands";
import { isMailboxProvider } from "../../sites/mail-hosts";
import type { Unread } from "../row";
import type { MailLink } from "./links";

export interface JudgedSender extends Sender {
  /** Its host, judged as a link. Absent where that is none. */
  link?: MailLink;
}

/** All that is known of a message before it is weighed. Attached messages have their own. */
export interface MessageEvidence extends Pick<Message, "headers" | "text" | "attachments"> {
  subject: string;
  senders: JudgedSender[];
  /** The first in `From`. */
  author?: JudgedSender;
  recipients: Mailbox[];
  authentication: Authentication;
  links: MailLink[];
  unread: Unread[];
  /** The paths of the files in its attached archives: `a.zip › b.exe`. */
  members: string[];
  brands: Brands;
}

/** Whether only one known organisation can have an address there. */
export function isEstablishedFirm({ domain, link }: JudgedSender): boolean {
  return link?.site?.kind === "established" && !isMailboxProvider(domain);
}

export function isSignedByFirm({ author, authentication }: MessageEvidence): boolean {
  return author !== undefined && isEstablishedFirm(author) && authentication.dkim === "pass";
}

/** The domains of its readers' own organisations. */
export function readersDomains({ recipients }: Pick<MessageEvidence, "recipients">): string[] {
  return [...new Set(recipients.map(({ domain }) => domain))].filter((domain) => !isMailboxProvider(domain));
}
