import { type Item, leavesOf, type Message } from "../document";
import type { Submission } from "../input/target";
import type { Classify } from "./classify-urls";
import { decideAmong, judgeMessage, type MessageContext, type MessageVerdict } from "./message/judge-message";
import { domainsToJudge } from "./message/senders";
import type { Failure, Result } from "./result";
import { linkRow, type Row, unreadRow } from "./row";

/** What a document is judged with. `classify` may hand its work to other threads. */
export interface Detectors extends MessageContext {
  classify: Classify;
}

export interface JudgedMessage extends MessageVerdict, Pick<Message, "source"> {
  /** Those of its attached messages too. */
  rows: Row[];
}

export interface JudgedDocument {
  /** One for each of the document's leaves, in their order. */
  rows: Row[];
  /** The outermost ones. */
  messages: JudgedMessage[];
}

/** A mail may have a list of a million links attached, whose evidence must not be held all at once. */
const SUBMISSIONS_AT_ONCE = 2000;

/** Judges every link, request and message. The models run once for all of them. */
export async function judgeDocument(items: Item[], detectors: Detectors): Promise<JudgedDocument> {
  const senders = new Map(messagesIn(items).flatMap(domainsToJudge).map((url) => [url, { url }]));
  const submissions = [...leavesOf(items).flatMap((leaf) => ("submission" in leaf ? leaf.submission : [])), ...senders.values()];
  const outcomes = new Map<Submission, Result | Failure>();
  for (let start = 0; start < submissions.length; start += SUBMISSIONS_AT_ONCE) {
    const some = submissions.slice(start, start + SUBMISSIONS_AT_ONCE);
    (await detectors.classify(some)).forEach((outcome, index) => outcomes.set(some[index], outcome));
  }
  function resultOfDomain(domain: string): Result | undefined {
    const outcome = outcomes.get(senders.get(domain)!);
    return outcome && !("error" in outcome) ? outcome : undefined;
  }

  const rows: Row[] = [];
  function judge(items: Item[]): { own: Row[]; messages: JudgedMessage[] } {
    const [own, messages]: [Row[], JudgedMessage[]] = [[], []];
    for (const item of items) {
      if ("items" in item) messages.push(judgeWhole(item));
      else {
        own.push("submission" in item ? linkRow(item, outcomes.get(item.submission)!) : unreadRow(item));
        rows.push(own.at(-1)!);
      }
    }
    return { own, messages };
  }
  function judgeWhole(message: Message): JudgedMessage {
    const start = rows.length;
    const { own, messages: attached } = judge(message.items);
    const verdict = decideAmong(judgeMessage({ message, rows: own, resultOfDomain }, detectors), own, attached);
    return { ...verdict, source: message.source, rows: rows.slice(start) };
  }
  return { rows, messages: judge(items).messages };
}

function messagesIn(items: Item[]): Message[] {
  return items.flatMap((item) => ("items" in item ? [item, ...messagesIn(item.items)] : []));
}
