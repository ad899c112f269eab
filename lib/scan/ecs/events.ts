// Rows and groups as events of the Elastic Common Schema. They have only its own fields, so no index needs a mapping.
import { createHash } from "node:crypto";
import type { Source } from "../../core/document";
import type { Finding } from "../../core/verdict/finding";
import { isFlagged } from "../../core/verdict/verdict";
import type { GroupBy, GroupRows, MessageRow } from "../groups/groups";
import { defang, defangSchemes } from "../inert-text";
import { type Outcome, outcomeOf, type ScanRow, subjectOf } from "../row";
import { dateOf, emailOf, endpointOf, ipOf, listOf, urlOf } from "./fields";

const ECS = { version: "9.4.0" };
const OBSERVER = { product: "Threat Sentinel", type: "ids" };
/** The numbers that Elastic Security shows as high, medium and low. */
const SEVERITY: Partial<Record<Outcome, number>> = { malicious: 73, suspicious: 47, unknown: 21, benign: 0 };

/** What every event says, whatever it is about. */
interface Judged {
  dataset: "url" | GroupBy;
  category: "web" | "email" | "file";
  outcome: Outcome;
  probability?: number;
  reasons: Pick<Finding, "code" | "message">[];
  subject: string;
  source?: Source;
  labels?: Record<string, string | number | null | undefined>;
  period?: { firstSeen?: string; lastSeen?: string };
}

export function rowEvents(rows: ScanRow[], messages: MessageRow[]): object[] {
  const keyOf = ({ file, message }: Source): string => `${message} ${file}`;
  const emails = new Map(messages.map((message) => [keyOf(message.source), emailOf(message)]));
  return rows.map((row) => rowEvent(row, row.source.message ? emails.get(keyOf(row.source)) : undefined));
}

function rowEvent(row: ScanRow, email?: object): object {
  const { source } = row;
  const result = "error" in row ? undefined : row;
  const [method, status] = [result?.method, source.status];
  const [ip, hosts] = [
    listOf(ipOf(source.client), ipOf(result?.host)),
    listOf(...[result?.host, result?.hop?.host].filter((host) => !ipOf(host))),
  ];
  const event = eventOf({
    dataset: "url",
    category: source.message ? "email" : (source.client ?? method ?? status) ? "web" : "file",
    outcome: outcomeOf(row),
    probability: result?.probability,
    reasons: "error" in row ? [row.error] : row.reasons,
    subject: subjectOf(row),
    source,
    labels: { attack: result?.detectors.request?.kind, site: result?.site?.kind },
  });
  return Object.assign(event, {
    url: result && urlOf(result),
    http:
      method || status
        ? { request: method ? { method } : undefined, response: status ? { status_code: status } : undefined }
        : undefined,
    source: endpointOf(source.client),
    email,
    related: ip || hosts ? { ip, hosts } : undefined,
    error:
      "error" in row && outcomeOf(row) !== "skipped" ? { code: row.error.code, message: row.error.message } : undefined,
  });
}

const GROUP_EVENTS: {
  [By in GroupBy]: (row: GroupRows[By]) => [Pick<Judged, "category" | "subject"> & Partial<Judged>, object];
} = {
  message: (row) => [
    {
      category: row.source.message ? "email" : "file",
      subject: row.from ?? row.source.file,
      reasons: row.reasons,
      source: row.source,
      labels: { forwarded_by: row.forwardedBy, unread: row.unread.length },
    },
    { email: emailOf(row) },
  ],
  host: (row) => [
    {
      category: "web",
      subject: row.host ?? "",
      period: row,
      labels: { site: row.site?.kind, clients: row.clientCount },
    },
    {
      destination: endpointOf(row.host),
      related: { ip: listOf(...row.clients.map(({ client }) => ipOf(client))) ?? [] },
    },
  ],
  client: (row) => [
    {
      category: "web",
      subject: row.client ?? "",
      period: row,
      reasons: [...(row.worst?.reasons ?? []), ...row.patterns],
    },
    { source: endpointOf(row.client) },
  ],
};

/** The `url` of a group is its worst link. */
export function groupEvents<By extends GroupBy>(dataset: By, rows: GroupRows[By][]): object[] {
  return rows.map((row) => {
    const { verdict: outcome, probability, worst } = row;
    const [own, fields] = GROUP_EVENTS[dataset](row);
    const labels = { ...own.labels, rows: row.rows };
    const event = eventOf({ dataset, outcome, probability, reasons: worst?.reasons ?? [], ...own, labels });
    return Object.assign(event, fields, { url: worst ? { original: worst.url } : undefined });
  });
}

function eventOf({
  dataset,
  category,
  outcome,
  probability,
  reasons,
  subject,
  source,
  labels,
  period,
}: Judged): object {
  const now = new Date().toISOString();
  const isAlert = isFlagged(outcome);
  const { file, message, part, line, column, time } = source ?? {};
  const all = { verdict: outcome, ...labels, message, part, line, column, time };
  const reason = reasons.map((each) => each.message).join(" ") || undefined;
  return {
    // A mail's own date is its sender's to choose, and could put an alert where nobody looks.
    "@timestamp": dateOf(time ?? period?.lastSeen) ?? now,
    message: `${outcome}: ${subject ? defang(subject) : defangSchemes(reason ?? "")}`,
    ecs: ECS,
    event: {
      id: createHash("sha256")
        .update(JSON.stringify([dataset, source, subject, period?.lastSeen]))
        .digest("base64url")
        .slice(0, 22),
      kind: isAlert ? "alert" : outcome === "error" ? "pipeline_error" : "event",
      category: isAlert ? [category, "intrusion_detection"] : [category],
      type: ["info"],
      module: "sentinel",
      dataset: `sentinel.${dataset}`,
      created: now,
      start: dateOf(period?.firstSeen),
      end: dateOf(period?.lastSeen),
      severity: SEVERITY[outcome],
      risk_score: probability,
      risk_score_norm: probability && 100 * probability,
      reason,
    },
    observer: OBSERVER,
    log: file === undefined ? undefined : { file: { path: file } },
    tags: listOf(...reasons.map(({ code }) => code)),
    // Labels are keywords, whatever they count.
    labels: Object.fromEntries(
      Object.entries(all).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]])),
    ),
  };
}
