import { type Item, leavesOf, type Message } from "../document";
import type { MessageModel } from "../engine/message-bundle";
import { sendersOf } from "../input/mail/senders";
import type { Submission } from "../input/target";
import type { Policy } from "../policy/policy";
import type { Classify } from "./classify-urls";
import { hasReason } from "./finding";
import type { MessageEvidence } from "./message/evidence";
import { evidenceOf } from "./message/gather-evidence";
import { decideAmong, judgeMessage, type MessageVerdict } from "./message/judge-message";
import type { Failure, Result } from "./result";
import { isLink, linkRow, type Row, unreadRow } from "./row";

/** What a document is judged with. `classify` may hand its work to other threads. */
export interface Detectors {
  classify: Classify;
  messageModel: MessageModel;
  policy?: Policy;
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

/** Judges every link, request and message. */
export async function judgeDocument(items: Item[], detectors: Detectors): Promise<JudgedDocument> {
  const { rowOf, evidence } = await examine(items, detectors);
  const rowsOf = (all: Item[]): Row[] => leavesOf(all).map((leaf) => rowOf.get(leaf)!);
  function judge(message: Message): MessageVerdict {
    const own = { ...judgeMessage(evidence.get(message)!, detectors.messageModel), date: message.date };
    return decideAmong(own, message.items.filter(isMessage).map(judge));
  }
  const messages = items
    .filter(isMessage)
    .map((message) => ({ ...judge(message), source: message.source, rows: rowsOf(message.items) }));
  return { rows: rowsOf(items), messages };
}

/** Asks the detectors about every link, request and sender together, so that each model runs once for all. */
export async function examine(
  items: Item[],
  { classify, policy }: Omit<Detectors, "messageModel">,
): Promise<{ rowOf: Map<Item, Row>; evidence: Map<Message, MessageEvidence> }> {
  const outcomes = new Map<Submission, Result | Failure>();
  async function ask(submissions: Submission[]): Promise<void> {
    for (let start = 0; start < submissions.length; start += SUBMISSIONS_AT_ONCE) {
      const some = submissions.slice(start, start + SUBMISSIONS_AT_ONCE);
      (await classify(some)).forEach((outcome, index) => outcomes.set(some[index], outcome));
    }
  }
  function resultOf(submission: Submission): Result | undefined {
    const outcome = outcomes.get(submission)!;
    return "error" in outcome ? undefined : outcome;
  }

  const leaves = leavesOf(items);
  const messages = messagesIn(items).map((message) => ({ message, senders: sendersOf(message) }));
  const hosts = new Map(messages.flatMap(({ senders }) => senders.map(({ host }) => [host, { url: host }])));
  await ask([...leaves.flatMap((leaf) => ("submission" in leaf ? leaf.submission : [])), ...hosts.values()]);
  const rowOf = new Map<Item, Row>();
  for (const leaf of leaves) {
    rowOf.set(leaf, "submission" in leaf ? linkRow(leaf, outcomes.get(leaf.submission)!) : unreadRow(leaf));
  }

  // An attack in a link's query would otherwise cover up what the link detector and the rules say of it.
  const attacks = new Map<Row, Submission>();
  for (const item of messages.flatMap(({ message }) => message.items)) {
    const row = rowOf.get(item);
    if ("submission" in item && row && isLink(row) && hasReason(row, "request-model")) {
      attacks.set(row, { ...item.submission, isLinkOnly: true });
    }
  }
  await ask([...attacks.values()]);
  const asLink = new Map([...attacks].map(([row, submission]) => [row, resultOf(submission)!]));

  const evidence = messages.map(({ message, senders }): [Message, MessageEvidence] => {
    const rows = message.items.flatMap((item) => rowOf.get(item) ?? []);
    const judged = senders.map((sender) => ({ ...sender, result: resultOf(hosts.get(sender.host)!) }));
    return [message, evidenceOf(message, { rows, senders: judged, asLink }, policy)];
  });
  return { rowOf, evidence: new Map(evidence) };
}

const isMessage = (item: Item): item is Message => "items" in item;

function messagesIn(items: Item[]): Message[] {
  return items.filter(isMessage).flatMap((message) => [message, ...messagesIn(message.items)]);
}
