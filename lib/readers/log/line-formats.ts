import { stripVTControlCharacters } from "node:util";
import Papa from "papaparse";
import type { Prefixed } from "./prefix";
import { addressIn, isGiven, type Logged, unescaped } from "./request";

/** A format of plain lines. Its pattern's groups are named for what they mean. */
interface LineFormat {
  pattern: RegExp;
  isServersOwn?: boolean;
  /** For what a pattern cannot say. It gets the groups. */
  complete?(groups: Record<string, string>): Logged;
}

const INSIDE_QUOTES = String.raw`(?:[^"\\]|\\.)*`;
const quoted = (meaning: string): string => `"(?<${meaning}>${INSIDE_QUOTES})"`;
const ANY_QUOTED = new RegExp(`"(${INSIDE_QUOTES})"`, "g");
const BRACKETED_TIME = String.raw`\[(?<time>[^[\]]{10,40})\]`;
const TIME =
  /\[(\d[^[\]]{9,39}|\w{3} \w{3} [^[\]]{10,30})\]|\d{4}[-/]\d\d[-/]\d\d[T ][\d:.]+(?:Z|[+-][\d:]+)?|\d\d-\w{3}-\d{4} [\d:.]+|\w{3} +\d+ \d\d:[\d:]+/;
const SYSLOG_START = String.raw`^(?<before>.{0,200}?)`;

const pattern = (...pieces: string[]): RegExp => new RegExp(pieces.join(""), "s");
const withTime = ({ before }: Record<string, string>): Logged => ({ time: timeIn(before) });

/** The first that fits a line reads it. */
const FORMATS: LineFormat[] = [
  // Apache's and nginx's common and combined formats, with anything before the time (a virtual host, syslog) or after.
  {
    pattern: pattern(
      String.raw`^(?<before>(?:[^"\\]|\\.){1,512}(?:"" )?)${BRACKETED_TIME} +${quoted("url")} +(?<status>\d{3}|-)(?=\s|$)`,
      `(?: +\\S+ +${quoted("referer")} +${quoted("agent")}(?!\\S))?(?<after>.*)`,
    ),
    complete({ before, after, agent }) {
      const client = clientIn(before) ?? wordsOf(before).at(-3);
      return { client, ...(agent === undefined ? headersIn(after) : { forwarded: notableQuotes(after).join(" ") }) };
    },
  },
  // HAProxy's httplog and httpslog, whose captured headers stand in braces.
  {
    pattern: pattern(
      String.raw`(?:^|\s)(?<client>[\da-f.:]{3,45}):\d+ ${BRACKETED_TIME} \S+ \S+ [-+\d/]+ (?<status>-?\d+) [^{"]*`,
      String.raw`(?:\{(?<agent>.*?)\} (?:\{[^{}]*\} )?)?"(?<url>[^"]*)(?:"(?: .*)?)?$`,
    ),
    isServersOwn: true,
    complete: ({ url, agent = "" }) => ({
      url: fromHaproxy(url),
      agent: fromHaproxy(agent.replaceAll("|", " ")).trim(),
    }),
  },
  // Amazon's application and classic load balancers.
  {
    pattern: pattern(
      String.raw`^(?:\w+ )?(?<time>\d{4}-\S+Z) \S+ (?<client>\S+):\d+ \S+ (?:[-\d.]+ ){3}(?<status>\S+) \S+ \d+ \d+ `,
      `${quoted("url")}(?: ${quoted("agent")})?`,
    ),
    isServersOwn: true,
  },
  // Squid's native format, which Cisco's web appliance writes too.
  {
    pattern: pattern(
      String.raw`(?:^|\s)(?<time>\d{10}\.\d{3}) +-?\d+ (?<client>\S+) [A-Z_]+/(?<status>\d{1,3}) \d+ `,
      String.raw`(?<method>\S+) (?<url>.+?) (?:"[^"]{0,256}"|\S+) [A-Z_]+/\S+`,
    ),
  },
  // Meraki, which writes dots for the path that TLS hides.
  {
    pattern: pattern(
      String.raw`^(?<before>.{0,200}?) urls src=(?<client>\S+) dst=(?<server>\S+) .{0,2048}?`,
      String.raw`request: (?<method>[A-Z]+) (?<url>\S.*)`,
    ),
    complete: ({ before, method, url }) => ({
      url: url.replace(/^https:\/\/([^/]+)\/\.\.\.$/, "$1"),
      time: /\b\d{10}\.\d+/.exec(before)?.[0] ?? timeIn(before),
      method: method === "UNKNOWN" ? undefined : method,
    }),
  },
  // Palo Alto's URL filter, whose fields have their places.
  {
    pattern: /^[^,]{0,512},(?<time>[^,]{10,40}),[^,]{0,40},THREAT,url,(?<rest>.*)/s,
    complete({ rest }) {
      const fields = [...Array<string>(5), ...(Papa.parse<string[]>(rest, { delimiter: "," }).data[0] ?? [])];
      return { client: fields[7], server: fields[8], url: fields[31], agent: fields[46], referer: fields[49] };
    },
  },
  // The debug log of Windows' DNS server: a query that it received, for `(3)www(7)example(3)org(0)`.
  {
    pattern: pattern(
      String.raw`^(?<time>.{8,40}?) \w+ PACKET +\w+ (?:UDP|TCP) Rcv (?<client>\S+) +\w+ {1,3}Q \[[^\]]{0,40}\] +\S+ +`,
      String.raw`(?<labels>\(\d+\)\S*)$`,
    ),
    complete: ({ labels }) => ({
      host:
        labels
          .split(/\(\d+\)/)
          .filter(Boolean)
          .join(".") || ".",
    }),
  },
  // dnsmasq and Pi-hole.
  {
    pattern: pattern(SYSLOG_START, String.raw`\bquery\[[\w=]+\] (?<host>\S+) from (?<client>\S+)$`),
    complete: withTime,
  },
  // BIND.
  {
    pattern: pattern(
      SYSLOG_START,
      String.raw`\bclient (?:@\w+ )?(?<client>\S+)#\d+\b.{0,400}? query: (?<host>\S+) IN `,
    ),
    complete: withTime,
  },
  // Unbound.
  {
    pattern: pattern(SYSLOG_START, String.raw`\b(?:info|query): (?<client>[\da-f.:]+) (?<host>\S+\.) \w+ IN$`),
    complete: withTime,
  },
  // Any other line with a quoted request.
  {
    pattern: pattern(
      String.raw`^(?<before>.{0,2048}?)"(?<url>[A-Z]{3,16} (?:.{1,32768}? HTTP/[\d.]+|(?:/|https?://)[^"\s]*))"(?<after>.*)`,
    ),
    complete: ({ before, after }) => ({
      client: clientIn(before) ?? clientIn(after),
      time: timeIn(before) ?? timeIn(after),
      status: /^"?[\s,;|]+"?(\d{3})\b/.exec(after)?.[1] ?? wordsOf(before).findLast((word) => /^[1-5]\d\d$/.test(word)),
      ...headersIn(`${before} ${after}`),
    }),
  },
  // A request line alone.
  { pattern: /^(?<url>[A-Z]{3,16} \S.* HTTP\/[\d.]+|(?:GET|HEAD|POST|PUT|PATCH|DELETE) \/\S*)$/ },
];

/** What a resolver writes about a name after the query for it. */
const DNS_ANSWER = /\b(?:dnsmasq|pihole-FTL)(?:-\w+)?\[\d+\]: | PACKET +\w+ (?:UDP|TCP) (?:Snd|Rcv \S+ +\w+ R) /;
/** A firewall's records of anything but the web. */
const OTHER_RECORD = /^[^,]{0,512},[^,]{10,40},[^,]{0,40},(?!THREAT,url,)[A-Z][A-Z-]{3,16},[\w-]*,\d*,\d{4}[/-]/;

export function parseLine({ prefix, message }: Prefixed): Logged | undefined {
  if (!message.includes(" ") || !/[./"(]/.test(message)) return undefined;
  for (const { pattern, isServersOwn, complete } of FORMATS) {
    const groups = pattern.exec(message)?.groups;
    if (!groups) continue;
    const logged: Logged = Object.assign({}, groups, { isServersOwn, ...complete?.(groups) });
    for (const meaning of ["url", "agent", "referer", "forwarded"] as const)
      logged[meaning] &&= unescaped(logged[meaning]);
    logged.time ??= timeIn(prefix);
    return logged;
  }
  return undefined;
}

export function isDnsAnswer(text: string): boolean {
  return DNS_ANSWER.test(text);
}

export function isOtherRecord(text: string): boolean {
  return OTHER_RECORD.test(text);
}

/** HAProxy writes a quote, a brace or a byte above 127 as `#HH`. */
function fromHaproxy(text: string): string {
  return text.replace(/(?:#[\dA-F]{2})+/g, (bytes) => Buffer.from(bytes.replaceAll("#", ""), "hex").toString());
}

export function timeIn(text: string): string | undefined {
  const match = TIME.exec(text);
  return match?.[1] ?? match?.[0];
}

export function clientIn(text: string): string | undefined {
  for (const word of wordsOf(text)) {
    const address = addressIn(word);
    if (address) return address;
  }
  return undefined;
}

function wordsOf(text: string): string[] {
  return stripVTControlCharacters(text).match(/[^\s,;|="]+/g) ?? [];
}

/** Where a format does not say which quoted field is which, the URL is the referrer, and the rest may be the agent. */
function headersIn(text: string): Logged {
  const quotes = notableQuotes(text);
  const referer = quotes.find((value) => /^https?:\/\//i.test(value));
  return { referer, agent: quotes.filter((value) => value !== referer).join(" ") };
}

/** The quoted values that are more than an address, a name or a number. */
function notableQuotes(text: string): string[] {
  return [...text.matchAll(ANY_QUOTED)]
    .map(([, value]) => value)
    .filter((value) => isGiven(value) && /[^\w.:, -]/.test(value));
}
