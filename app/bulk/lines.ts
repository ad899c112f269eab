// What a line of the table says of a row, and of a message, a host or a client.
import {
  ATTACK_NAMES,
  scoreOf,
  styleOf,
  UNPROVEN_STYLE,
  type VerdictStyle,
} from "@/app/components/result/verdict-style";
import { isFamiliar } from "@/lib/scan/groups/by-host";
import type { Counted } from "@/lib/scan/groups/counts";
import type { GroupBy, GroupRows } from "@/lib/scan/groups/groups";
import { hasMisleadingText, messagesOf, outcomeOf, placeOf, type ScanRow, subjectOf } from "@/lib/scan/row";
import type { FlagKind } from "@/lib/scan/tally";
import { counted } from "@/lib/scan/wording";
import type { Filter } from "./arrange-rows";
import { OUTCOME_STYLES } from "./counts";

export const KIND_NAMES: Record<FlagKind, string> = { ...ATTACK_NAMES, link: "Dangerous link" };

export interface Line {
  style: VerdictStyle;
  score: string;
  method?: string;
  title: string;
  /** Stands before the detail, in the colour of a warning. */
  warning: string;
  detail: string;
  /** The two lines of the last column. */
  facts: [string, string];
}

export interface GroupLine extends Line {
  accepts: Filter["accepts"];
}

const joined = (parts: unknown[], separator = " · "): string => parts.filter(Boolean).join(separator);

export function lineOfRow(row: ScanRow): Line {
  const result = "error" in row ? undefined : row;
  const { file, message = 1, part, line, client, time, status } = row.source;
  const messages = messagesOf(row);
  const warnings = hasMisleadingText(row) ? 1 : 0;
  return {
    style: result ? styleOf(result) : OUTCOME_STYLES[outcomeOf(row)],
    score: result ? scoreOf(result) : "",
    method: result?.method,
    title: subjectOf(row) || (part ?? file),
    warning: messages.slice(0, warnings).join(" "),
    detail: messages.slice(warnings).join(" "),
    facts: [
      joined([message > 1 && `Message ${message}`, line && `Line ${line}`, part, client]),
      joined([status, time]) || file,
    ],
  };
}

function verdictOf({ verdict, probability }: Counted): Pick<Line, "style" | "score"> {
  return { style: OUTCOME_STYLES[verdict], score: verdict === "skipped" ? "" : scoreOf({ verdict, probability }) };
}

function countsOf({ rows, outcomes: { malicious, suspicious, error } }: Counted): string {
  const flagged = malicious + suspicious;
  return joined(
    [
      counted(rows, "row"),
      flagged && `${flagged.toLocaleString("en")} flagged`,
      error && `${error.toLocaleString("en")} not read`,
    ],
    ", ",
  );
}

export const GROUP_LINES: { [By in GroupBy]: (group: GroupRows[By]) => GroupLine } = {
  message(group) {
    const { from, forwardedBy, subject, date, worst, reasons, unread, source } = group;
    const missed = new Set(unread.map(({ part, message }) => part || message));
    return {
      ...verdictOf(group),
      title: subject || placeOf(source),
      warning: missed.size > 0 ? `Not read: ${[...missed].join(" · ")}` : "",
      detail: joined([
        worst ? `Worst link: ${worst.url}` : "No link.",
        reasons.map(({ message }) => message).join(" "),
      ]),
      facts: [joined([from, forwardedBy && `forwarded by ${forwardedBy}`], ", "), joined([countsOf(group), date])],
      accepts: ({ source: { file, message } }) => file === source.file && message === source.message,
    };
  },
  host(group) {
    const { host, site, clients, clientCount, firstSeen } = group;
    const unlisted = clientCount - clients.length;
    const visitors = joined([...clients.map(({ client }) => client), unlisted && `${unlisted} more`], ", ");
    return {
      ...verdictOf(group),
      ...(group.verdict === "benign" && site && !isFamiliar(group) && { style: UNPROVEN_STYLE }),
      title: host ?? "(no host)",
      warning: "",
      detail: joined([site && SITE_KINDS[site.kind], visitors && `Visited by ${visitors}`]),
      facts: [countsOf(group), firstSeen ? `First ${firstSeen}` : ""],
      accepts: (row) => ("error" in row ? null : row.host) === host,
    };
  },
  client(group) {
    const { client, kinds, patterns, firstSeen } = group;
    return {
      ...verdictOf(group),
      title: client ?? "(no client)",
      warning: patterns.map(({ message }) => message).join(" "),
      detail: Object.entries(kinds)
        .map(([kind, count]) => `${KIND_NAMES[kind as FlagKind]} (${count})`)
        .join(", "),
      facts: [countsOf(group), firstSeen ? `First ${firstSeen}` : ""],
      accepts: (row) => (row.source.client ?? null) === client,
    };
  },
};

const SITE_KINDS = {
  established: "Established",
  tenant: "Anyone can publish here",
  hidden: "Hides its target",
  private: "Private network",
  unfamiliar: "Unfamiliar",
};

/** All that a line says, uncut. */
export function textsOf({ title, warning, detail, facts }: Line): string[] {
  return [title, warning, detail, joined(facts)].filter(Boolean);
}
