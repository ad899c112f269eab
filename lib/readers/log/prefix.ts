import { stripVTControlCharacters } from "node:util";

/** A line as its program wrote it, and what a collector put before it. */
export interface Prefixed {
  prefix: string;
  message: string;
}

const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT[\d:.,]+(?:Z|[+-][\d:]+)?`;
/** As syslog writes it, and as journalctl's `short`, `short-iso`, `-full`, `-unix` and `-monotonic` do. */
const SYSLOG_TIME = String.raw`(?:\p{L}{3,4}\.? +\d\d? (?:\d{4} )?\d\d:\d\d:[\d.]+|${ISO_TIME}|\w{3} [\d-]{10} [\d:]{8} \S+|\d{10}\.\d{6}|\[ *\d+\.\d{6}\])`;
const STRUCTURED_DATA = String.raw`(?:-|(?:\[(?:[^\]\\]|\\.)*\])+)`;

const PREFIXES = [
  // Syslog by RFC 5424, then by RFC 3164, and the journal.
  String.raw`(?:\d+ )?<\d{1,3}>1 (?:\S+ ){5}${STRUCTURED_DATA} \ufeff?`,
  String.raw`(?:<\d{1,3}>)?${SYSLOG_TIME} (?:[\w.:-]+ )?[\w./@-]+(?:\[[\d:]+\])?: +`,
  String.raw`<\d{1,3}>`,
  // Kubernetes' files, `kubectl logs --prefix`, and `docker logs --timestamps`.
  String.raw`${ISO_TIME} std(?:out|err) [FP] `,
  String.raw`\[pod/\S+\] `,
  String.raw`\d{4}-\d\d-\d\dT[\d:]{8}\.\d{9}(?:Z|[+-][\d:]+) `,
  // Compose and Swarm.
  String.raw`[a-z][\w.@-]* +\| `,
];
/** One collector may read another's output. */
const PREFIX = new RegExp(`^(?:${PREFIXES.join("|")}){1,4}`, "iu");
const LONGEST_PREFIX = 2048;

export function splitPrefix(line: string): Prefixed {
  const text = line.includes("\x1b") ? stripVTControlCharacters(line) : line;
  const prefix = PREFIX.exec(text.slice(0, LONGEST_PREFIX))?.[0] ?? "";
  // rsyslog writes a tab as #011.
  return { prefix, message: prefix ? text.slice(prefix.length).replaceAll("#011", "\t") : text };
}
