import type { AttackKind, Exemption } from "../../core/policy/exemption";
import { counted } from "../../scan/wording";
import { MIN_CLIENTS } from "./clients";
import type { Candidate } from "./draft";
import type { Tuning } from "./tune";

const KINDS: Record<AttackKind, string> = {
  sqli: "SQL injection",
  xss: "cross-site scripting",
  traversal: "traversal",
  command: "command injection",
  other: "probes",
};
const MAX_REJECTED = 10;

const listed = (kinds: AttackKind[]): string => new Intl.ListFormat("en").format(kinds.map((kind) => KINDS[kind]));

function placeOf({ host, path, location, parameter, header, cookie }: Exemption): string {
  const field = parameter
    ? `the ${location} field ${parameter}`
    : header
      ? `the header ${header}`
      : `the cookie ${cookie}`;
  const part =
    (parameter ?? header ?? cookie) ? field : location === "path" ? "the path alone" : `the whole ${location}`;
  return `${part}, ${path ? `at and below ${path}` : "on every route"}${host ? ` of ${host}` : ""}`;
}

function seen({ sightings }: Candidate): string {
  const distinct = (values: unknown[]): number => new Set(values.filter(Boolean)).size;
  const clients = distinct(sightings.map(({ client }) => client));
  const requests = counted(distinct(sightings.map(({ request }) => request)), "request");
  const kinds = listed([...new Set(sightings.map(({ kind }) => kind))]);
  return `${requests}${clients > 0 ? ` from ${counted(clients, "client")}` : ""}, taken for ${kinds}`;
}

/** For each exemption what was seen and what it opens, and then what was not excused. */
export function describeTuning({ records, accepted, rejected, leftOut }: Tuning): string[] {
  const lines = accepted.flatMap((candidate) => {
    const { kind } = candidate.exemption;
    return [
      `Exempt ${placeOf(candidate.exemption)}`,
      `  Saw    ${seen(candidate)}`,
      `  Opens  it to ${kind ? listed(kind) : "every kind of attack"}`,
    ];
  });
  const likeliest = rejected.toSorted((a, b) => b.supporters - a.supporters || b.sightings.length - a.sightings.length);
  for (const candidate of likeliest.slice(0, MAX_REJECTED)) {
    const served = `${counted(candidate.supporters, "ordinary client")} served`;
    lines.push(`Not exempt: ${placeOf(candidate.exemption)}`, `  Saw    ${seen(candidate)}; ${served}`);
  }
  if (rejected.length > 0) {
    lines.push(
      `Not exempt in all: ${rejected.length}. Each needs an access log in which ${MIN_CLIENTS} ordinary clients, and most of its senders, were served. For a recording of your own work, add --trusted.`,
    );
  }
  for (const [why, count] of leftOut) lines.push(`Records that ${why}: ${count.toLocaleString("en")}.`);
  return [...lines, `Read ${counted(records, "request")}, and drafted ${counted(accepted.length, "exemption")}.`];
}
