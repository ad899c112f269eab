import type { FetchMessageObject, ImapFlow } from "imapflow";
import { InputError } from "../../core/input/target";
import { checkDocumentSize, MAX_DOCUMENT_BYTES } from "../../readers/limits";

export interface Download extends Pick<FetchMessageObject, "uid" | "envelope"> {
  /** Rejects with an InputError where the message is not to be had. Anything else is the connection's fault. */
  content(): Promise<Buffer>;
}

/** So many messages, and so much of each, come in one round trip. */
const AT_ONCE = { messages: 50, bytes: 512 * 1024 };
const MAX_TRIES = 3;

/**
 * A server may drop the connection over a message that it cannot read. So the failures are counted across connections,
 * and such a message is tried alone, and then given up, or it would hold up the rest for ever.
 */
export class Downloads {
  private readonly failures = new Map<number, number>();
  private uidValidity?: bigint;

  /** Takes the next messages off the front of `waiting`, without marking them as read. */
  async take(client: ImapFlow, uidValidity: bigint, waiting: number[]): Promise<Download[]> {
    // The numbers now belong to other messages.
    if (uidValidity !== this.uidValidity) this.failures.clear();
    this.uidValidity = uidValidity;

    const failed = waiting.slice(0, AT_ONCE.messages).findIndex((uid) => this.failures.has(uid));
    const uids = waiting.splice(0, failed < 0 ? AT_ONCE.messages : Math.max(failed, 1));
    if ((this.failures.get(uids[0]) ?? 0) >= MAX_TRIES) {
      const refusal = new InputError("unreadable-file", `The server failed ${MAX_TRIES} times to send this message.`);
      return [{ uid: uids[0], content: () => Promise.reject(refusal) }];
    }
    const starts = await this.fetch(client, uids, AT_ONCE.bytes);
    return starts.map(({ uid, envelope, size = 0, source }) => ({
      uid,
      envelope,
      content: async () => {
        if (source.length < AT_ONCE.bytes) return source;
        checkDocumentSize(size);
        // Some servers only estimate the size.
        const [whole] = await this.fetch(client, [uid], MAX_DOCUMENT_BYTES + 1);
        checkDocumentSize(whole.source.length);
        return whole.source;
      },
    }));
  }

  private async fetch(
    client: ImapFlow,
    uids: number[],
    maxLength: number,
  ): Promise<(FetchMessageObject & { source: Buffer })[]> {
    try {
      const fetched = await client.fetchAll(uids, { envelope: true, size: true, source: { maxLength } }, { uid: true });
      return uids.map((uid) => {
        const message = fetched.find((each) => each.uid === uid && each.source);
        if (!message) throw new Error(`The server did not send message ${uid}, which may have been moved meanwhile.`);
        return { ...message, source: message.source! };
      });
    } catch (error) {
      for (const uid of uids) this.failures.set(uid, (this.failures.get(uid) ?? 0) + 1);
      throw error;
    }
  }
}
