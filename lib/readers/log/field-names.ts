import { LRUCache } from "lru-cache";
import { columnKey } from "../../table";
import type { ChosenFields, Names } from "./chosen-fields";
import { type Meaning, MEANINGS } from "./meanings";
import { isGiven, type Logged } from "./request";

/**
 * What logs call each field, the fullest first. Letter case and punctuation do not count, and a name also fits the end
 * of a nested one: `request_uri` is Caddy's `request.uri`, and `url` is `req.url`.
 */
const NAMES: Record<Meaning, string> = {
  url: `request_uri ClientRequestURI originalRequestUriWithArgs url.original url.full original_url request_url cs-uri cs-url
    request request_line RequestPath http.target url uri cs-uri-stem cs-uri-path ClientRequestPath url.path uri_path url_path path
    x-envoy-origin-path URL/Filename eurl`,
  query:
    "cs-uri-query args query_string url.query uri_query request_query ClientRequestQuery query_params query qs params",
  host: `query_name dns.question.name dns.rrname qname QH tls.sni http.hostname dhost dest_host dst_host destination_host
    destination_hostname destination.domain dstname ehost`,
  method: "request_method http_method ClientRequestMethod cs-method method reqmethod verb",
  client: `client_ip remote_addr remote_ip remote_address ClientHost ClientAddr c-ip id.orig_h src_ip source.ip
    source.address srcaddr client_address remote_host downstream_remote_address client remote src cip ip`,
  server:
    "id.resp_h dest_ip dst_ip destination.ip destination.address s-ip server_ip server_addr upstream_addr dst sip",
  date: "date",
  time: `time_iso8601 time_local EdgeStartTimestamp StartUTC startedDateTime start_time query_timestamp timestamp time
    ts datetime devTime rt T`,
  status: `status status_code sc-status EdgeResponseStatus DownstreamStatus http_status response_status response_code
    respcode outcome response`,
  agent: `http_user_agent user_agent cs(User-Agent) ClientRequestUserAgent request_User-Agent user_agent.original
    requestClientApplication agent ua`,
  referer: "http_referer http_referrer referer referrer cs(Referer) ClientRequestReferer request_Referer http_refer",
  cookie: "http_cookie cs(Cookie) request_Cookie cookie",
  forwarded: "http_x_forwarded_for x-forwarded-for cs(X-Forwarded-For)",
  body: "request_body req.body post_data body",
};

/** A server's log has its own name here, and a proxy's the site that was visited. */
const AUTHORITY = "cs-host http_host request_host url.domain hostname domain site host";
/** Only a filter of outgoing traffic says what kind of site it was, or what it did with a source's request. */
const OF_A_WEB_FILTER = [
  "url_category",
  "urlcat",
  "web_category",
  "catdesc",
  "cs-categories",
  "action category",
  "action src_ip",
];

interface RecordFormat {
  /** The fields that tell it. */
  has: string;
  /** Where it uses a name in a sense of its own. */
  names?: Names;
  isServersOwn?: boolean;
}

/** The formats that the names alone would misread. */
const FORMATS: RecordFormat[] = [
  // Zeek's http.log, dns.log and ssl.log.
  { has: "id.orig_h uri", names: { host: "host" } },
  { has: "id.orig_h query", names: { host: "query" } },
  { has: "id.orig_h server_name", names: { host: "server_name" } },
  // A proxy's W3C log, and a firewall's web filter.
  { has: "cs-host cs-uri-scheme", names: { host: "cs-host" } },
  { has: "srcip hostname url", names: { host: "hostname" } },
  // SonicWall.
  { has: "dstname arg", names: { url: "arg" } },
  // Pi-hole's table of queries.
  { has: "domain client status", names: { host: "domain" } },
  // Google's load balancers, which write the server's own host in each URL.
  { has: "httpRequest.requestUrl", isServersOwn: true },
  // HAR.
  { has: "startedDateTime request.url", names: { body: "request.postData.text" } },
];

const OF_THE_RESPONSE = /(?:^|\.)(?:res|resp|response|resp_headers|upstream|origin)\./i;
const HEADER = /(?:^|\.)headers\.([\w-]+)$/;

/** Which of a record's fields means what. */
export interface Plan {
  /** For each meaning, the positions of its fields, the best first. */
  positions: [Meaning | "authority", number[]][];
  headers: [name: string, position: number][];
  /** Whether a format or the user says that this is a log, so that its values need not show it. */
  isKnown: boolean;
  isServersOwn?: boolean;
}

const plans = new LRUCache<string, Plan>({ maxSize: 1 << 20, sizeCalculation: (_, key) => key.length + 1 });

/** The plan for records with these fields. */
export function planFor(fields: string[], chosen?: ChosenFields, width = fields.length): Plan {
  const key = `${chosen?.text ?? ""}\n${fields.join("\n")}`;
  const plan = plans.get(key) ?? makePlan(fields, chosen?.names ?? {});
  plans.set(key, plan);
  chosen?.note(fields, (meaning) => positionsOf(plan, meaning).some((at) => at < width));
  return plan;
}

export function byMeaning({ positions, headers, isServersOwn }: Plan, values: (string | undefined)[]): Logged {
  const logged: Logged = { isServersOwn };
  for (const [meaning, candidates] of positions) logged[meaning] = candidates.map((at) => values[at]).find(isGiven);
  if (headers.length > 0) logged.headers = Object.fromEntries(headers.map(([name, at]) => [name, values[at] ?? ""]));
  return logged;
}

export function positionsOf({ positions }: Plan, ...meanings: (Meaning | "authority")[]): number[] {
  return positions.filter(([meaning]) => meanings.includes(meaning)).flatMap(([, candidates]) => candidates);
}

function makePlan(fields: string[], chosen: Names): Plan {
  const positionsByName = indexByName(fields);
  const named = (name: string): number[] => positionsByName.get(columnKey(name)) ?? [];
  const hasAll = (names: string): boolean => names.split(" ").every((name) => named(name).length > 0);
  const format = FORMATS.find(({ has }) => hasAll(has));
  const usual = {
    ...NAMES,
    ...(OF_A_WEB_FILTER.some(hasAll) && { host: `${NAMES.host} ${AUTHORITY}` }),
    ...format?.names,
  };
  const isChosen = (name = ""): number[] => (/^\d+$/.test(name) && name.length < 4 ? [Number(name) - 1] : named(name));

  const positions: Plan["positions"] = MEANINGS.map((meaning): [Meaning, number[]] => {
    if (chosen[meaning]) return [meaning, isChosen(chosen[meaning])];
    const candidates = usual[meaning].split(/\s+/).map(named);
    // Two fields of one name belong to two records, as in `{ "a": { "url" }, "b": { "url" } }`.
    const unique = candidates.filter((found) => meaning !== "url" || found.length === 1).flat();
    return [meaning, unique.filter((at) => meaning === "status" || !OF_THE_RESPONSE.test(fields[at]))];
  }).filter(([, found]) => found.length > 0);

  const taken = new Set(positions.flatMap(([, found]) => found));
  const headers = fields.flatMap((field, at): Plan["headers"] => {
    const name = taken.has(at) || OF_THE_RESPONSE.test(field) ? undefined : HEADER.exec(field)?.[1];
    return name ? [[name, at]] : [];
  });
  positions.push(["authority", AUTHORITY.split(" ").flatMap(named)]);
  const isMapped = [chosen.url, chosen.host].some((name) => name && isChosen(name).length > 0);
  return { positions, headers, isKnown: isMapped || format !== undefined, isServersOwn: format?.isServersOwn };
}

/** Each field under its whole name and under each end of it, the least nested first. */
function indexByName(fields: string[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  const byDepth = fields.map((field, at) => ({ steps: field.split(".").slice(-8), at }));
  for (const { steps, at } of byDepth.sort((a, b) => a.steps.length - b.steps.length)) {
    for (const name of new Set(steps.map((_, from) => columnKey(steps.slice(from).join(""))))) {
      if (index.has(name)) index.get(name)!.push(at);
      else index.set(name, [at]);
    }
  }
  return index;
}

/** A record as its fields' names and values, side by side. */
export interface Fields {
  names: string[];
  values: string[];
}
