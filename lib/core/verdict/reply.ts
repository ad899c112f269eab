import type { Message, Source } from "../document";
import { type Detectors, judgeDocument } from "./judge-document";
import type { MessageVerdict } from "./message/judge-message";
import type { Result } from "./result";
import { isLink, isNotRead, type LinkRow, type Row, type Unread, unreadFinding, verdictOfRows } from "./row";
import { worstOf } from "./verdict";

export interface UnreadPart {
  /** Empty for the whole of it. */
  part: string;
  code: string;
  message: string;
  /** The start of a link that could not be judged. */
  input?: string;
}

export interface MessageResult extends Omit<MessageVerdict, "date"> {
  /** A result for each link, with the part that it is in. */
  links: (Result & { part: string })[];
  unread: UnreadPart[];
}

/** The verdict on all that a paste or a file holds. */
export interface OverallVerdict extends Omit<MessageVerdict, "date"> {
  /** Whether it was judged as an e-mail. Of several, the worst is told of. */
  isMessage: boolean;
}

export function toUnreadPart({ source, error: { code, message }, input }: Unread): UnreadPart {
  return { part: source.part ?? "", code, message, input };
}

export function withPlace({ source, ...result }: LinkRow): MessageResult["links"][number] {
  return Object.assign(result, { part: source.part ?? "" });
}

function ofWhole(message: MessageVerdict): Omit<MessageVerdict, "date"> {
  const { verdict, probability, reasons, words, from, subject, authentication, forwardedBy } = message;
  return { verdict, probability, reasons, words, from, subject, authentication, forwardedBy };
}

export async function classifyMessage(message: Message, detectors: Detectors): Promise<MessageResult> {
  const { rows, messages } = await judgeDocument([message], detectors);
  const [links, unread] = [rows.filter(isLink).map(withPlace), rows.filter(isNotRead).map(toUnreadPart)];
  return { ...ofWhole(messages[0]), links, unread };
}

/** A message speaks for its own rows, but not for other files beside it in an archive. */
export function overallVerdict(rows: Row[], messages: (MessageVerdict & { source: Source })[]): OverallVerdict {
  const others = rows.filter(({ source }) => source.message === undefined);
  const rated = verdictOfRows(others);
  const message = messages.length > 0 ? worstOf(messages) : undefined;
  if (message && worstOf([message, rated]) === message) return { ...ofWhole(message), isMessage: true };
  const links = others.filter(isLink).filter(({ verdict }) => verdict === rated.verdict);
  const unread = others
    .filter(isNotRead)
    .map(unreadFinding)
    .find(({ severity }) => severity === rated.verdict);
  const reasons = links.length > 0 ? worstOf(links).reasons : unread ? [unread] : [];
  return { ...rated, reasons, isMessage: false };
}
