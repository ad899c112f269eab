import { open } from "node:fs/promises";
import { trimEnd } from "../../input/debris";
import { type AddressList, entryOf } from "./address-list";

const FORMAT = "A feed is UTF-8 text with one domain or URL on each line.";
const COMMENT = /^[#!;].*|\s[#;].*/;
const HOSTS_FILE_LINE = /^(?:0\.0\.0\.0|127\.0\.0\.1|::1?)\s+(.+)/;
const ADBLOCK_LINE = /^\|\|(.+?)\^?$/;
const OWN_MACHINE = /^(?:localhost(?:\.localdomain)?|local|ip6-\w+|0\.0\.0\.0)$/;

/**
 * Adds a plain-text feed to a list. Public feeds hold some junk, so bad lines are skipped with a warning. A file
 * that is mostly bad lines, such as a download's error page, is refused.
 */
export async function readFeed(path: string, list: AddressList, warn: (message: string) => void): Promise<void> {
  const file = await open(path);
  let lineNumber = 0;
  let good = 0;
  let bad = 0;
  let firstBad = 0;
  let withSeparator = 0;
  for await (const line of file.readLines()) {
    lineNumber++;
    for (const entry of addressesOn(line).map(entryOf)) {
      if (entry) {
        list.add(entry);
        good++;
        if (/[,;]/.test(entry)) withSeparator++;
      } else if (bad++ === 0) firstBad = lineNumber;
    }
  }
  if (lineNumber === 0) throw new Error(`${path} is empty, as a failed download leaves it. Give it a # comment line.`);
  // A URL may hold a comma, but where most do, they are rows of a table and would match nothing.
  if (withSeparator > good / 2) throw new Error(`${path} has several columns. ${FORMAT}`);
  if (bad === 0) return;
  const fault = `${path}: ${bad} of ${good + bad} entries are not a domain or a URL, the first on line ${firstBad}.`;
  if (bad > good) throw new Error(`${fault} ${FORMAT}`);
  warn(`${fault} They were skipped.`);
}

function addressesOn(line: string): string[] {
  const text = trimEnd(line.trim().replace(COMMENT, ""), (character) => " \t,;".includes(character));
  if (!text) return [];
  const hosts = HOSTS_FILE_LINE.exec(text)?.[1].split(/\s+/);
  return hosts?.filter((host) => !OWN_MACHINE.test(host)) ?? [text.replace(ADBLOCK_LINE, "$1")];
}
