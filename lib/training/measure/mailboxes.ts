import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { InputError, type UrlClassifier, type Verdict } from "../../index";
import type { Mailbox } from "../../measured";
import { shareOf } from "./figures";

const MAILBOX = /^((?:bad|honest)-.+)\.mbox\.gz$/;

const NAMES: Record<string, string> = {
  "bad-mixed": "Mixed spam",
  "bad-phishing": "Phishing",
  "bad-scam": "Scams",
  "honest-commercial": "Commercial mail",
  "honest-notices": "Account notices",
  "honest-personal": "Personal mail",
};

export interface LabelledMailbox extends Pick<Mailbox, "file" | "name" | "isHonest"> {
  messages: Buffer[];
}

/** Reads the mailboxes of a folder. Each one's name gives the label of its messages. */
export function readMailboxes(folder: string): LabelledMailbox[] {
  const files = readdirSync(folder).filter((file) => MAILBOX.test(file));
  if (files.length === 0) throw new Error(`${folder} holds no file named bad-*.mbox.gz or honest-*.mbox.gz.`);
  return files.sort().map((file) => {
    const kind = file.replace(MAILBOX, "$1");
    const messages = readMessages(join(folder, file));
    return { file, name: NAMES[kind] ?? kind, isHonest: kind.startsWith("honest"), messages };
  });
}

/** As mboxrd. The product's own reader is not used, since a fault in it would change what is counted. */
function readMessages(path: string): Buffer[] {
  try {
    // Latin-1 keeps every byte as it is.
    const text = gunzipSync(readFileSync(path)).toString("latin1");
    const [, ...messages] = text.split(/(?<=^|\n)From [^\n]*\n/);
    if (messages.length === 0) throw new Error("it holds no message");
    return messages.map((message) => Buffer.from(message.replace(/(?<=^|\n)>(?=>*From )/g, ""), "latin1"));
  } catch (error) {
    throw new Error(`${path} cannot be read: ${(error as Error).message}.`, { cause: error });
  }
}

/** A message that is refused counts as wrong: a false alarm if it is honest, and else a miss. */
export async function measureMailbox(
  classifier: UrlClassifier,
  { messages, ...about }: LabelledMailbox,
): Promise<Mailbox> {
  const counts: Record<Verdict | "refused", number> = {
    malicious: 0,
    suspicious: 0,
    unknown: 0,
    benign: 0,
    refused: 0,
  };
  for (const message of messages) {
    try {
      counts[(await classifier.classifyMessage(message)).verdict]++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      counts.refused++;
    }
  }
  const flagged = counts.malicious + counts.suspicious + (about.isHonest ? counts.refused : 0);
  return {
    ...about,
    count: messages.length,
    refused: counts.refused,
    flagged: shareOf(flagged, messages.length),
    unknown: shareOf(counts.unknown, messages.length),
  };
}
