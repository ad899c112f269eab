import { type Message, SKIPPED, type Source } from "../../core/document";
import { MAX_TEXT_LENGTH } from "../../core/verdict/message/wording";
import { typedGrids } from "../document/grids";
import { openPage, restOfPage } from "../document/page";
import { readDrawing } from "../document/picture";
import { VisibleText } from "../document/visible-text";
import type { Context, Entry, Link, Part } from "../entry";
import { found, guarded, notRead, sourceWith, tooManyLinks, unreadable, withPart } from "../entry";
import { findLinks } from "../../core/input/prose/find-links";
import { encodedBlockIn } from "../text/item";

const FEWEST_SHOWN = 100;

/** An e-mail, whichever format it was saved in. */
export interface ParsedMail {
  envelope: Pick<Message, "headers" | "subject" | "date">;
  text?: string;
  /** All of a text that is too long to hold at once, and of which `text` has the start. */
  moreText?(): AsyncIterable<string>;
  html?: string;
  /** Text that belongs to no part. */
  loose?: string;
  attachments: Part[];
  /** What kept some of it from being parsed. */
  fault?: unknown;
}

/** A message as one value, after the lines of its attachments that were passed over. */
export async function* readMessage(mail: ParsedMail, around: Context): AsyncGenerator<Entry> {
  const isAttached = around.source.message !== undefined;
  const source = isAttached ? around.source : sourceWith(around.source, { message: around.nextMessage() });
  const attachments = mail.attachments.map(({ name, type }) => ({ name, type }));
  const message: Message = { ...mail.envelope, source, text: mail.text ?? "", attachments, items: [] };
  const entries = guarded(source, () => readMessageParts(mail, { ...around, source }, (text) => (message.text = text)));
  for await (const entry of orSkipped(entries, source, "The message holds no link.")) {
    if ("passed" in entry) yield entry;
    else if ("items" in entry || around.budget.linksLeft-- > 0) message.items.push(entry);
    else {
      message.items.push(tooManyLinks(entry.source));
      break;
    }
  }
  // The core needs only to see that there is more, and the rest would be copied from thread to thread.
  message.text = message.text.slice(0, MAX_TEXT_LENGTH + 1);
  yield message;
}

/** The links of a message, each once, and then what its attachments hold. */
export async function* readMessageParts(
  message: ParsedMail,
  context: Context,
  onText?: (text: string) => void,
): AsyncGenerator<Entry> {
  const seen = new Set<string>();
  function* unseen(part: string, links: Link[]): Generator<Entry> {
    for (const link of links) {
      // A link is listed again under a text that names a host, since that text may be the lie.
      const key = [link.url, ...findLinks(link.linkText ?? "")].join(" ");
      if (seen.has(key)) continue;
      seen.add(key).add(link.url);
      yield found(withPart(context.source, part), link);
    }
  }
  const inProse = (text = ""): Link[] => findLinks(text).map((url) => ({ url }));

  yield* unseen("Subject", inProse(message.envelope.subject));
  // The text part mostly repeats the HTML part, which comes first because it knows each link's text.
  const body = { ...context, source: withPart(context.source, "HTML"), isAttachment: false };
  yield* guarded(body.source, async function* () {
    const page = await openPage(message.html ?? "");
    onText?.(wordsSeenIn(page.text!, message.text));
    yield* unseen("HTML", page.links);
    yield* restOfPage(page, body);
  });
  yield* unseen("Text", inProse([message.text, message.loose].join("\n")));
  let encoded = [...encodedBlockIn(message.text ?? "", withPart(context.source, "Text"))];
  for await (const piece of message.moreText?.() ?? []) {
    yield* unseen("Text", inProse(piece));
    if (encoded.length === 0) encoded = [...encodedBlockIn(piece, withPart(context.source, "Text"))];
  }
  yield* encoded;
  const plain = { ...context, source: withPart(context.source, "Text") };
  for (const drawing of typedGrids(message.text ?? "")) yield* readDrawing(drawing, plain);
  if (message.fault) yield unreadable(context.source, message.fault);

  const attached = { ...context, column: undefined, fields: undefined, isAttachment: true };
  for (const part of message.attachments) {
    const source = withPart(context.source, part.name);
    yield* orSkipped(context.readPart(part, attached), source, "No link was found in this attachment.");
  }
}

/** A mail program shows the HTML. Where that has next to no words, they may be in what else the message holds. */
function wordsSeenIn({ shown, hidden }: VisibleText, plain = ""): string {
  const text = shown.replace(/\s*\n\s*/g, "\n").trim();
  return text.length >= FEWEST_SHOWN ? text : [text, plain, hidden].filter((each) => each.trim()).join("\n");
}

/** So that what was read and held nothing is listed too. */
async function* orSkipped(entries: AsyncIterable<Entry>, source: Source, message: string): AsyncGenerator<Entry> {
  let isListed = false;
  for await (const entry of entries) {
    isListed ||= "source" in entry;
    yield entry;
  }
  if (!isListed) yield notRead(source, SKIPPED, message);
}
