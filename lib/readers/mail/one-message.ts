import { type Entry, notRead } from "../entry";
import { MAX_MESSAGE_LINKS } from "../limits";
import { readFile } from "../read-file";
import { inChunks } from "../streams";

/** The entries of a message that is judged as a whole. Links past the limit are reported as not read. */
export async function readOneMessage(content: Uint8Array): Promise<Entry[]> {
  const entries: Entry[] = [];
  let openMessages = 0;
  for await (const entry of readFile({ name: "message", type: "message/rfc822", bytes: inChunks(content) })) {
    if ("passed" in entry) continue;
    if ("source" in entry && entries.length > MAX_MESSAGE_LINKS) {
      const message = `The message has over ${MAX_MESSAGE_LINKS.toLocaleString("en")} links, and the rest were not read. Scan it as a file.`;
      const closings = Array<Entry>(openMessages).fill({ closes: true });
      return [...entries, notRead(entry.source, "too-many-links", message), ...closings];
    }
    entries.push(entry);
    openMessages += Number("opens" in entry) - Number("closes" in entry);
    // It is no message, and more of it will not change that.
    if (!("opens" in entries[0])) break;
  }
  return entries;
}
