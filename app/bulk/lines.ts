// What a line of the table says of a row, and of a message, a host or a client.
import {
  ATTACK_NAMES,
  scoreOf,
  styleOf,
  UNPROVEN_STYLE,
  type VerdictStyle,
} from "@/app/components/result/verdict-style";
import { isFlagged } from "@/lib/core/verdict/verdict";
import { isFamiliar } from "@/lib/scan/groups/by-host";
import type { Counted } from "@/lib/scan/groups/counts";
import type { GroupBy, GroupRows } from "@/lib/scan/groups/groups";
import { hasMisleadingText, messagesOf, outcomeOf, placeOf, type ScanRow, subjectOf } from "@/lib/scan/row";
import type { FlagKind } from "@/lib/scan/tally";
import { counted } from "@/lib/scan/wording";
import { isMessage, type Item, messageKeyOf } from "./items";
import { OUTCOME_STYLES, PATTERN_STYLE } from "./outcome-styles";

export const KIND_NAMES: Record<FlagKind, string> = { ...ATTACK_NAMES, link: "Dangerous link" };

export interface Line {
  style: VerdictStyle;
  score: string;
  method?: string;
  title: string;
  /** Stands before the detail, in the colour of a warning. */
  warning: string;
  detail: string;
  /** The lines of the last column, up to three. */
  facts: string[];
}

export interface GroupLine extends Line {
  accepts: (item: Item) => boolean;
}

const joined = (parts: unknown[], separator = " · "): string => parts.filter(Boolean).join(separator);

/** `doubt` is what speaks against the row's message or client. It keeps a benign row from being green. */
export function lineOfRow(row: ScanRow, doubt?: string): Line {
  const result = "error" in row ? undefined : row;
  const { file, message = 1, part, line, column, client, time, status } = row.source;
  const messages = messagesOf(row);
  const isDoubted = doubt !== undefined && result?.verdict === "benign";
  const warnings = hasMisleadingText(row) ? 1 : 0;
  return {
    style: isDoubted ? UNPROVEN_STYLE : result ? styleOf(result) : OUTCOME_STYLES[outcomeOf(row)],
    score: result ? scoreOf(result) : "",
    method: result?.method,
    title: subjectOf(row) || (part ?? file),
    warning: joined([...messages.slice(0, warnings), isDoubted && doubt], " "),
    detail: messages.slice(warnings).join(" "),
    facts: [
      joined([message > 1 && `Message ${message}`, line && `Line ${line}`, column && `Column ${column}`, part, client]),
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
    const link = worst ? `Worst link: ${worst.url}` : "No link.";
    const why = reasons.map(({ message }) => message).join(" ");
    const missed = new Set(unread.map(({ part, message }) => part || message));
    return {
      ...verdictOf(group),
      title: subject || placeOf(source),
      warning: missed.size > 0 ? `Not read: ${[...missed].join(" · ")}` : "",
      // An honest link would crowd out why the message is flagged.
      detail: joined(isFlagged(worst?.verdict) ? [link, why] : [why, link]),
      facts: [
        joined([from, forwardedBy && `forwarded by ${forwardedBy}`], ", "),
        placeOf(source),
        joined([countsOf(group), date]),
      ],
      accepts: (row) => !isMessage(row) && messageKeyOf(row.source) === messageKeyOf(source),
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
      accepts: (row) => !isMessage(row) && ("error" in row ? null : row.host) === host,
    };
  },
  client(group) {
    const { client, kinds, patterns, firstSeen } = group;
    return {
      ...verdictOf(group),
      ...(patterns.length > 0 && !isFlagged(group.verdict) && { style: PATTERN_STYLE, score: "" }),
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

/** What the filter looks through. A verdict is found by the page's name for it, and by the exports'. */
export function searchedTextOf(line: Line, verdict: string): string {
  return [...textsOf(line), line.style.label, verdict].join(" ").toLowerCase();
}

/** All that a line says, uncut. */
export function textsOf({ title, warning, detail, facts }: Line): string[] {
  return [title, warning, detail, joined(facts)].filter(Boolean);
}
