import { formatProbability, isFlagged } from "../core/verdict/verdict";
import { isFamiliar } from "../scan/groups/by-host";
import type { Counted } from "../scan/groups/counts";
import type { ClientRow, GroupBy, GroupRows, HostRow, MessageRow } from "../scan/groups/groups";
import { defang, defangSchemes, printable } from "../scan/inert-text";
import { placeOf } from "../scan/row";
import { counted } from "../scan/wording";

const LISTED = 3;

const VIEWS: { [By in GroupBy]: { heading: string; fields(row: GroupRows[By]): (string | false | undefined)[] } } = {
  message: { heading: "SENDER, SUBJECT, WORST LINK, AND WHAT WAS NOT READ", fields: messageFields },
  host: { heading: "HOST, AND WHO WENT THERE", fields: hostFields },
  client: { heading: "CLIENT, AND WHAT IT DID", fields: clientFields },
};

/** A line for each group. Hosts that need no look are only counted. */
export function groupsToText<By extends GroupBy>(by: By, rows: GroupRows[By][]): string {
  const shown = rows.filter((row) => !("host" in row && isFamiliar(row)));
  const lines = shown.map((row) =>
    line(row.verdict, formatProbability(row.probability), VIEWS[by].fields(row).filter(Boolean).join("  ")),
  );
  const left = rows.length - shown.length;
  const remark =
    left > 0 ? `\nNot listed: ${counted(left, "established or private host")}. CSV and JSON list all.\n` : "";
  return line("VERDICT", "SCORE", VIEWS[by].heading) + lines.join("") + remark;
}

function line(verdict: string, score: string, rest: string): string {
  return `${verdict.padEnd(10)}  ${score.padEnd(5)}  ${printable(defangSchemes(rest))}\n`;
}

function messageFields(row: MessageRow): (string | false | undefined)[] {
  const { from, subject, forwardedBy, worst, unread, source } = row;
  const isMessage = source.message !== undefined;
  return [
    isMessage && `${from ?? "(no sender)"}  "${subject ?? ""}"`,
    forwardedBy && `forwarded by ${forwardedBy}`,
    worst ? defang(worst.url) : "no link",
    unread.length > 0 && `NOT READ: ${some(unread.map(({ part, code }) => `${part} (${code})`.trimStart()))}`,
    `(${placeOf(source)})`,
  ];
}

function hostFields(row: HostRow): (string | false | undefined)[] {
  const { host, site, rows, clients, clientCount, firstSeen } = row;
  return [
    host === null ? "(no host)" : defang(host),
    site?.kind,
    counted(rows, "row"),
    clientCount > 0 &&
      `by ${some(
        clients.map(({ client }) => client),
        clientCount,
      )}`,
    firstSeen && `first at ${firstSeen}`,
    worstOf(row),
  ];
}

function clientFields(row: ClientRow): (string | false | undefined)[] {
  const { client, rows, kinds, patterns, firstSeen } = row;
  return [
    client ?? "(no client)",
    counted(rows, "row"),
    Object.entries(kinds)
      .map(([kind, count]) => `${kind} ${count}`)
      .join(", "),
    firstSeen && `first at ${firstSeen}`,
    ...patterns.map(({ message }) => message),
    worstOf(row),
  ];
}

function worstOf({ worst, outcomes }: Counted): string | false {
  if (worst && isFlagged(worst.verdict)) return `worst: ${defang(worst.url)}`;
  return outcomes.error > 0 && `NOT READ: ${counted(outcomes.error, "row")}`;
}

function some(names: string[], total = names.length): string {
  return names.slice(0, LISTED).join(", ") + (total > LISTED ? ` and ${total - LISTED} more` : "");
}
