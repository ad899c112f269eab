import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Message } from "../../core/document";
import type { Card } from "../../core/engine/card";
import { sendersOf, valuesOf } from "../../core/input/mail/senders";
import { sha256 } from "../../host/bundle-files";
import { readFile } from "../../readers/read-file";
import { inChunks } from "../../readers/streams";

export interface LabelledMessage {
  message: Message;
  label: 0 | 1;
  /** Each kind of mail weighs the same among those of its label, however many it has. */
  kind: string;
  /** Messages of one group are alike, so they are never on both sides of a split. */
  group: string;
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => !name.startsWith("."));
  return names.sort().flatMap((name) => filesAt(join(path, name)));
}

/** Reads a mailbox, or all the mail below a folder, as one kind. */
export async function readLabelledMail(
  path: string,
  label: 0 | 1,
): Promise<{ mails: LabelledMessage[]; file: Card["data"][number] }> {
  const name = basename(resolve(path)).replace(/\..*/, "");
  const kind = `${label ? "bad" : "honest"}-${name.replace(/^(?:bad|honest)-/, "")}`;
  const [mails, hashes]: [LabelledMessage[], string[]] = [[], []];
  for (const file of filesAt(path)) {
    const content = readFileSync(file);
    hashes.push(sha256(content));
    for await (const entry of readFile({ name: file, bytes: inChunks(content) })) {
      if (!("items" in entry)) continue;
      // Phishing is reported as an attachment, under a note that is none.
      const message = (label === 1 && entry.items.find((item) => "items" in item)) || entry;
      const group = valuesOf(message.headers, "x-source")[0] ?? sendersOf(message)[0]?.domain ?? "";
      mails.push({ message, label, kind, group });
    }
  }
  if (mails.length === 0)
    throw new Error(`${path} holds no e-mail. Name an mbox, .eml or .msg file, or a folder of them.`);
  return {
    mails,
    file: { file: basename(path), sha256: hashes.length > 1 ? sha256(hashes.join()) : hashes[0], rows: mails.length },
  };
}
