import type { ImapFlow, MailboxObject } from "imapflow";
import { isFlagged } from "../../core/verdict/verdict";
import type { Outcome } from "../../scan/row";
import { causeOf } from "./connect";
import type { ImapOptions } from "./options";

export type Mark = Exclude<Outcome, "skipped">;

const MARKS: Mark[] = ["malicious", "suspicious", "unknown", "error", "benign"];
const keywordOf = (mark: Mark): string => `sentinel-${mark}`;

/** What an earlier run made of a message. The folder is the only record. */
export function markIn(flags: Iterable<string> = []): Mark | undefined {
  const keywords = new Set([...flags].map((flag) => flag.toLowerCase()));
  return MARKS.find((mark) => keywords.has(keywordOf(mark)));
}

export interface Marker {
  mailbox: MailboxObject;
  /** Both give whether the server did as it was asked, if anything. */
  mark(uids: number[], mark: Mark): Promise<boolean>;
  move(uids: number[], mark: Mark): Promise<boolean>;
}

/** Opens the folder, and rejects where a judged message could not be told from a new one, or moved without harm. */
export async function openFolder(client: ImapFlow, { folder, moveTo, moveFlaggedTo }: ImapOptions): Promise<Marker> {
  const mailbox = await client.mailboxOpen(folder).catch((error) => {
    throw new Error(`--folder ${folder} cannot be opened: ${causeOf(error)}`);
  });
  if (mailbox.readOnly) throw new Error(`--folder ${folder} is read-only, so nothing in it can be marked or moved.`);
  const kept = mailbox.permanentFlags;
  const keepsKeywords = !kept || kept.has("\\*") || MARKS.every((mark) => kept.has(keywordOf(mark)));
  if (!keepsKeywords && !moveTo) {
    throw new Error(`--folder ${folder} keeps no keywords. Give --move-to, so that judged mail leaves it.`);
  }

  for (const [option, name] of Object.entries({ "--move-to": moveTo, "--move-flagged-to": moveFlaggedTo })) {
    if (name === undefined) continue;
    // Without either, a move ends in EXPUNGE, which also removes what others have marked as deleted.
    if (!client.capabilities.has("MOVE") && !client.capabilities.has("UIDPLUS")) {
      throw new Error(`${option} needs a server with MOVE or UIDPLUS.`);
    }
    const { path } = await client
      .status(name, { messages: true })
      .then((status) => status || Promise.reject())
      .catch(() => client.mailboxCreate(name))
      .catch((error) => Promise.reject(new Error(`${option} ${name} cannot be created: ${causeOf(error)}`)));
    if (path.toLowerCase() === mailbox.path.toLowerCase()) throw new Error(`${option} must differ from --folder.`);
  }

  return {
    mailbox,
    mark: async (uids, mark) =>
      !keepsKeywords || client.messageFlagsAdd(uids, [keywordOf(mark)], { uid: true, silent: true }),
    async move(uids, mark) {
      const destination = (isFlagged(mark) && moveFlaggedTo) || moveTo;
      return !destination || Boolean(await client.messageMove(uids, destination, { uid: true }));
    },
  };
}
