import type { Message } from "../../core/document";
import { InputError } from "../../core/input/target";
import { MAX_MESSAGE_LINKS } from "../limits";
import { readFile } from "../read-file";
import { inChunks } from "../streams";
import { TOO_MANY_PARTS } from "./eml";

const NOT_A_MESSAGE = "This is not an e-mail. Send a raw message with its headers, or Outlook's .msg.";

/** A message that is answered in one reply. Throws an InputError where the content is not exactly one. */
export async function readOneMessage(content: Uint8Array): Promise<Message> {
  const file = { name: "message", type: "message/rfc822", bytes: inChunks(content) };
  let message: Message | undefined;
  for await (const entry of readFile(file, MAX_MESSAGE_LINKS)) {
    if ("passed" in entry) continue;
    if (message && "items" in entry) {
      throw new InputError("several-messages", "This is a mailbox. Send one message at a time, or scan it as a file.");
    }
    if ("items" in entry) message = entry;
    else if (message) message.items.push(entry);
    else if ("error" in entry && entry.error.code === TOO_MANY_PARTS)
      throw new InputError(TOO_MANY_PARTS, entry.error.message);
    else {
      const cause = "error" in entry && entry.error.code === "unreadable-file" ? ` ${entry.error.message}` : "";
      throw new InputError("not-a-message", NOT_A_MESSAGE + cause);
    }
  }
  return message!;
}
