import { type Link, linksInHtml } from "../document/html";
import { type Context, type Entry, SKIPPED, withPart } from "../entry";
import { findLinks } from "../text/find-links";

export interface Attachment {
  name: string;
  type: string;
  content(): Uint8Array;
}

/** An e-mail, whichever format it was saved in. */
export interface Message {
  subject?: string;
  text?: string;
  html?: string;
  attachments: Attachment[];
}

export type ReadAttachment = (content: () => Uint8Array, context: Context) => AsyncIterable<Entry>;

const READABLE_NAME = /\.(?:eml|msg|mht(?:ml)?|[sx]?html?|svg|txt|log|ics|url|[ct]sv|xls[xm]|gz)$/i;
const READABLE_TYPE = /^(?:message\/|multipart\/|text\/(?:plain|html|csv|calendar)$|application\/vnd\.ms-outlook$)/;

/** The links of a message, each once, and then what its attachments hold. */
export async function* readMessage(message: Message, context: Context, read: ReadAttachment): AsyncGenerator<Entry> {
  const inProse = (text = ""): Link[] => findLinks(text).map((url) => ({ url }));
  // The text part mostly repeats the HTML part, which comes first because it knows each link's text.
  const parts = {
    Subject: inProse(message.subject),
    HTML: linksInHtml(message.html ?? ""),
    Text: inProse(message.text),
  };
  const seen = new Set<string>();
  for (const [part, links] of Object.entries(parts)) {
    for (const { url, linkText } of links) {
      // A link is listed again under a text that names a host, since that text may be the lie.
      const key = [url, ...findLinks(linkText ?? "")].join(" ");
      if (seen.has(key)) continue;
      seen.add(key).add(url);
      yield { source: withPart(context.source, part), submission: { url }, linkText };
    }
  }

  for (const { name, type, content } of message.attachments) {
    const source = withPart(context.source, name);
    if (READABLE_NAME.test(name) || READABLE_TYPE.test(type)) {
      yield* read(content, { ...context, source, name, column: undefined, isAttachment: true });
    } else {
      yield { source, error: { code: SKIPPED, message: `This attachment was not read${type && ` (${type})`}.` } };
    }
  }
}
