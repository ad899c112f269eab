import { extended } from "../extended";
import { InputError } from "../core/input/target";
import type { Reason, Result, Verdict } from "../core/verdict/result";
import type { Entry } from "../readers/entry";
import type { UnreadPart } from "./groups/counts";
import { type Classify, classifyEntries, Judge } from "./judge";

export interface MessageResult {
  /** Never `benign` where something is `unread`. */
  verdict: Verdict;
  probability: number;
  reasons: Reason[];
  /** Of the message that decided, which in a forwarded report is the attached one. */
  from?: string;
  subject?: string;
  /** Who sent the outer message, where an attached one decided. */
  forwardedBy?: string;
  /** A result for each link, with the part that it is in. */
  links: (Result & { part: string })[];
  unread: UnreadPart[];
}

/** Judges the entries that `readOneMessage` gave. */
export async function classifyMessage(entries: Entry[], classify: Classify): Promise<MessageResult> {
  if (!("opens" in entries[0])) {
    const cause =
      "error" in entries[0] && entries[0].error.code === "unreadable-file" ? ` ${entries[0].error.message}` : "";
    throw new InputError(
      "not-a-message",
      `This is not an e-mail. Send a raw message with its headers, or Outlook's .msg.${cause}`,
    );
  }
  const { rows, messages } = new Judge().judge(await classifyEntries(entries, classify));
  if (messages.length > 1)
    throw new InputError("several-messages", "This is a mailbox. Send one message at a time, or scan it as a file.");
  const [{ verdict, probability, reasons, from, subject, forwardedBy, unread }] = messages;
  const links = rows.flatMap((row) => {
    if ("error" in row) return [];
    const { source, ...result } = row;
    return extended(result, { part: source.part ?? "" });
  });
  return { verdict, probability, reasons, from, subject, forwardedBy, links, unread };
}
