import type { NotRead, Source } from "../../core/document";
import { notRead } from "../entry";
import type { ChosenFields } from "./chosen-fields";
import { byMeaning, type Fields, type Plan, planFor } from "./field-names";
import { parseLine, timeIn } from "./line-formats";
import { splitPrefix } from "./prefix";
import { addressIn, HTTP_METHOD, isGiven, type Logged, startsWithHost, unescaped } from "./request";

/** `key=value` or `key="a value"`. An unquoted value runs up to the next key. */
const PAIR = /(?<=^|[\s|])([A-Za-z_][\w.-]{0,63})=(?:"((?:[^"\\]|\\.)*)"|(.*?)(?=\s[A-Za-z_][\w.-]{0,63}=|$))/gs;
const WORD = /"((?:[^"\\]|\\.)*)"(?!\S)|\[([^[\]]{1,64})\](?!\S)|\S+/g;
const FEWEST_PAIRS = 3;
/** LEEF 2.0 names the sign between its pairs. */
const LEEF_DELIMITER = /\bLEEF:2\.0\|(?:[^|]*\|){4}([^\w|])\|/;

/** A line that explains itself, or that the user has explained. */
export function parseRecord(text: string, chosen?: ChosenFields): Logged | undefined {
  if (chosen?.isByNumber) return requestIn({ names: [], values: wordsIn(text) }, chosen);
  const line = splitPrefix(text);
  const known = parseLine(line);
  const pairs = known ? undefined : pairsIn(line.message);
  const logged = known ?? (pairs && requestIn(pairs, chosen));
  if (logged && pairs) logged.time ??= timeIn(text);
  return logged;
}

function requestIn({ names, values }: Fields, chosen?: ChosenFields): Logged | undefined {
  const plan = planFor(names, chosen, values.length);
  const logged = byMeaning(plan, values);
  return (logged.url ?? logged.host) && isRequest(logged, plan) ? logged : undefined;
}

/** Whether a record is a request or a look-up. A URL alone does not make it one, nor does a path. */
export function isRequest({ url, host, method, status = "", client = "" }: Logged, { isKnown }: Plan): boolean {
  if (isKnown) return true;
  if (!isGiven(url)) return isGiven(host) && isPeer(client);
  if (/^[A-Z]+ \S/.test(url)) return HTTP_METHOD.test(url.split(" ", 1)[0]) || url.includes(" HTTP/");
  if (HTTP_METHOD.test(method ?? "")) return true;
  if (url.startsWith("/")) return /^\d{3}$/.test(status) || isPeer(client);
  return isPeer(client) && !/\s/.test(url) && startsWithHost(url);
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
  if (!line.includes("=")) return undefined;
  const delimiter = LEEF_DELIMITER.exec(line)?.[1];
  const pairs = [...(delimiter ? line.replaceAll(delimiter, "\t") : line).matchAll(PAIR)];
  if (pairs.length < FEWEST_PAIRS) return undefined;
  // CEF puts a backslash before each equals sign in a value.
  const isCef = line.includes("CEF:");
  return {
    names: pairs.map(([, name]) => name),
    values: pairs.map(([, , inQuotes, bare]) => {
      const value = inQuotes === undefined ? bare.trimEnd() : unescaped(inQuotes);
      return isCef ? value.replace(/\\([=\\])/g, "$1") : value;
    }),
  };
}

/** The fields of a line: between tabs or spaced bars, or else between spaces, where quotes and brackets hold one together. */
export function wordsIn(line: string): string[] {
  if (line.includes("\t")) return line.split("\t");
  if (line.includes(" | ")) return line.split(" | ").map((field) => field.trim());
  return [...line.matchAll(WORD)].map(([word, inQuotes, inBrackets]) => inQuotes ?? inBrackets ?? word);
}
