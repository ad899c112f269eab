import { type CsvCell, csvLines } from "../csv";
import { OUTCOMES } from "../row";
import type { Counted } from "./counts";
import type { GroupBy, GroupRows } from "./groups";

type Columns<Row> = Record<string, (row: Row) => CsvCell>;

const COUNTS: Columns<Counted> = {
  worst_url: ({ worst }) => worst?.url,
  rows: ({ rows }) => rows,
  ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, ({ outcomes }: Counted) => outcomes[outcome]])),
};
const VERDICT: Columns<Counted> = { verdict: ({ verdict }) => verdict, probability: ({ probability }) => probability };

const COLUMNS: { [By in GroupBy]: Columns<GroupRows[By]> } = {
  message: {
    ...VERDICT,
    from: ({ from }) => from,
    subject: ({ subject }) => subject,
    date: ({ date }) => date,
    forwarded_by: ({ forwardedBy }) => forwardedBy,
    reasons: ({ reasons }) => reasons.map(({ message }) => message).join(" "),
    unread: ({ unread }) => unread.map(({ part, code }) => part || code).join(", "),
    ...COUNTS,
    file: ({ source }) => source.file + (source.part ? ` › ${source.part}` : ""),
    message: ({ source }) => source.message,
  },
  host: {
    ...VERDICT,
    host: ({ host }) => host,
    site: ({ site }) => site?.kind,
    first_seen: ({ firstSeen }) => firstSeen,
    last_seen: ({ lastSeen }) => lastSeen,
    client_count: ({ clientCount }) => clientCount,
    clients: ({ clients }) => clients.map(({ client }) => client).join(" "),
    ...COUNTS,
  },
  client: {
    ...VERDICT,
    client: ({ client }) => client,
    first_seen: ({ firstSeen }) => firstSeen,
    last_seen: ({ lastSeen }) => lastSeen,
    kinds: ({ kinds }) => Object.entries(kinds).flat().join(" "),
    patterns: ({ patterns }) => patterns.map(({ message }) => message).join(" "),
    ...COUNTS,
  },
};

/** With its header. No cell can run as a formula or steer a terminal. */
export function groupsToCsv<By extends GroupBy>(by: By, rows: GroupRows[By][]): string {
  return csvLines(groupCells(by, rows));
}

export function groupCells<By extends GroupBy>(by: By, rows: GroupRows[By][]): CsvCell[][] {
  const columns: Columns<GroupRows[By]> = COLUMNS[by];
  return [Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cell) => cell(row)))];
}
