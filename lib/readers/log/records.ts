import type { NotRead, Source } from "../../core/document";
import { notRead } from "../entry";
import type { Fields, Plan } from "./field-names";
import { addressIn, HTTP_METHOD, isGiven, type Logged, unescaped } from "./request";

/** `key=value` or `key="a value"`. An unquoted value runs up to the next key. */
const PAIR = /(?<=^|[\s|])([A-Za-z_][\w.-]{0,63})=(?:"((?:[^"\\]|\\.)*)"|(.*?)(?=\s[A-Za-z_][\w.-]{0,63}=|$))/gs;
const WORD = /"((?:[^"\\]|\\.)*)"(?!\S)|\[([^[\]]{1,64})\](?!\S)|\S+/g;
const FEWEST_PAIRS = 3;

/** Whether a record is a request or a look-up. A URL alone does not make it one, nor does a path. */
export function isRequest({ url, host, method, status = "", client = "" }: Logged, { isKnown }: Plan): boolean {
  if (isKnown) return true;
  if (!isGiven(url)) return isGiven(host) && isPeer(client);
  if (/^[A-Z]+ \S/.test(url)) return HTTP_METHOD.test(url.split(" ", 1)[0]) || url.includes(" HTTP/");
  return HTTP_METHOD.test(method ?? "") || (url.startsWith("/") && (/^\d{3}$/.test(status) || isPeer(client)));
}

/** An IP address, with or without a port. In a log it is one end of a connection, and no link. */
export function isPeer(text: string): boolean {
  return addressIn(text) !== undefined;
}

export function unknownLog({ file, message, part }: Source): NotRead {
  const help = "Say which field is which with --fields, as in --fields url=7,client=1 or --fields url=req.target.";
  return notRead(
    { file, message, part },
    "unknown-log",
    `This looks like a log, but its format is not known, so its requests may not have been read. ${help}`,
  );
}

/** The pairs of a line such as `method=GET path="/a"`. */
export function pairsIn(line: string): Fields | undefined {
  const pairs = line.includes("=") ? [...line.matchAll(PAIR)] : [];
  if (pairs.length < FEWEST_PAIRS) return undefined;
  return {
    names: pairs.map(([, name]) => name),
    values: pairs.map(([, , inQuotes, bare]) => (inQuotes === undefined ? bare : unescaped(inQuotes))),
  };
}

/** The fields of a line: between tabs or spaced bars, or else between spaces, where quotes and brackets hold one together. */
export function wordsIn(line: string): string[] {
  if (line.includes("\t")) return line.split("\t");
  if (line.includes(" | ")) return line.split(" | ").map((field) => field.trim());
  return [...line.matchAll(WORD)].map(([word, inQuotes, inBrackets]) => inQuotes ?? inBrackets ?? word);
}
