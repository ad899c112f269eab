// Writes the logs that the tests read, each as its program's documentation shows it.

export interface Asked {
  path: string;
  query?: string;
  agent?: string;
}

const [CLIENT, ISO, COMMON_TIME, EPOCH] = [
  "192.0.2.1",
  "2026-03-03T10:00:00Z",
  "03/Mar/2026:10:00:00 +0000",
  1772532000,
];
const REFERRER = "https://www.wikipedia.org/";

type Line = (asked: Required<Asked> & { target: string }) => string | object;

function log(line: Line, header = ""): (requests: Asked[]) => string {
  const written = ({ path, query = "", agent = "curl/8" }: Asked): string => {
    const text = line({ path, query, agent, target: query ? `${path}?${query}` : path });
    return typeof text === "string" ? text : JSON.stringify(text);
  };
  return (requests) => `${header}${requests.map(written).join("\n")}\n`;
}

const combined: Line = ({ target, agent }) =>
  `${CLIENT} - - [${COMMON_TIME}] "GET ${target} HTTP/1.1" 404 9 "${REFERRER}" "${agent}"`;
const caddy: Line = ({ target, agent }) => ({
  ts: EPOCH + 0.25,
  request: { remote_ip: CLIENT, method: "GET", host: "own.example", uri: target, headers: { "User-Agent": [agent] } },
  status: 404,
  resp_headers: { Location: [REFERRER] },
});

export const SERVER_LOGS = {
  Apache: log(combined),
  "nginx in Docker": log((asked) => ({ log: `${combined(asked)}\n`, stream: "stdout", time: ISO })),
  "nginx in Kubernetes": log((asked) => `${ISO} stdout F ${combined(asked)}`),
  "nginx in JSON": log(({ path, query, agent }) => ({
    ...{ time_iso8601: ISO, remote_addr: CLIENT, request_method: "GET", host: "own.example" },
    ...{ uri: path, args: query, status: "404", http_referer: REFERRER, http_user_agent: agent },
  })),
  Caddy: log(caddy),
  "Caddy in Docker": log((asked) => ({ log: `${JSON.stringify(caddy(asked))}\n`, stream: "stderr" })),
  "Caddy through jq": log((asked) => JSON.stringify(caddy(asked), null, 2)),
  "Caddy's console": log((asked) => {
    const fields = { ...(caddy(asked) as object), ts: undefined };
    return `2026/03/03 10:00:00.120\t\x1b[34mINFO\x1b[0m\thttp.log.access\thandled request\t${JSON.stringify(fields)}`;
  }),
  "Envoy Gateway": log(({ target, agent }) => ({
    ...{ ":authority": "own.example", downstream_remote_address: `${CLIENT}:4000`, method: "GET", response_code: 404 },
    ...{ start_time: ISO, upstream_host: "10.0.0.2:80", "user-agent": agent, "x-envoy-origin-path": target },
  })),
  "HAProxy's httpslog": log(
    ({ target, agent }) =>
      `${CLIENT}:4000 [03/Mar/2026:10:00:00.120] in~ web/a 0/0/1/2/3 404 9 - - ---- 1/1/0/0/0 0/0 {${agent}} {text/html} "GET https://own.example${target} HTTP/2.0" 0/0/0/0/0 own.example/TLSv1.3/TLS_AES_256_GCM_SHA384`,
  ),
  Traefik: log(({ target, agent }) => ({
    ...{ ClientAddr: `${CLIENT}:4000`, ClientHost: CLIENT, DownstreamStatus: 404, RequestMethod: "GET" },
    ...{ RequestPath: target, ServiceURL: "http://10.0.0.2:80", StartUTC: ISO, "request_User-Agent": agent },
  })),
  Cloudflare: log(({ target, agent }) => ({
    ...{ ClientIP: CLIENT, ClientRequestHost: "own.example", ClientRequestMethod: "GET", ClientRequestURI: target },
    ...{ ClientRequestUserAgent: agent, EdgeResponseStatus: 404, EdgeStartTimestamp: EPOCH * 1e9 },
  })),
  Elastic: log(({ path, query, agent }) => ({
    ...{ "@timestamp": ISO, source: { ip: CLIENT }, url: { path, query }, user_agent: { original: agent } },
    http: { request: { method: "GET" }, response: { status_code: 404 } },
  })),
  "Google's load balancer": log(({ target, agent }) => ({
    httpRequest: {
      requestMethod: "GET",
      requestUrl: `https://own.example${target}`,
      status: 404,
      userAgent: agent,
      remoteIp: CLIENT,
    },
    timestamp: ISO,
  })),
  IIS: log(
    ({ path, query, agent }) =>
      `2026-03-03 10:00:00 10.0.0.2 GET ${path} ${query || "-"} ${CLIENT} ${agent.replaceAll(" ", "+")} ${REFERRER} 404`,
    "#Version: 1.0\n#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query c-ip cs(User-Agent) cs(Referer) sc-status\n",
  ),
  CloudFront: log(
    ({ path, query, agent }) =>
      ["2026-03-03", "10:00:00", CLIENT, "GET", "d1.cloudfront.net", path, 404, encodeURI(agent), query || "-"].join(
        "\t",
      ),
    "#Version: 1.0\n#Fields: date time c-ip cs-method cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query\n",
  ),
  HAProxy: log(
    ({ target, agent }) =>
      `Mar  3 10:00:00 lb haproxy[7]: ${CLIENT}:4000 [03/Mar/2026:10:00:00.120] in~ web/a 0/0/1/2/3 404 9 - - ---- 1/1/0/0/0 0/0 {${agent}} "GET https://own.example${target} HTTP/2.0"`,
  ),
  "Amazon's load balancer": log(
    ({ target, agent }) =>
      `h2 ${ISO} app/web/1 ${CLIENT}:4000 10.0.0.2:80 0.000 0.001 0.000 404 404 34 366 "GET https://own.example:443${target} HTTP/2.0" "${agent}" - - - "Root=1-5"`,
  ),
  Envoy: log(
    ({ target, agent }) =>
      `[${ISO}] "GET ${target} HTTP/1.1" 404 - 0 9 2 1 "${CLIENT}" "${agent}" "7e-1" "own.example" "10.0.0.2:80"`,
  ),
  logfmt: log(
    ({ target, agent }) => `ts=${ISO} ip=${CLIENT} method=GET path="${target}" status=404 user_agent="${agent}"`,
  ),
};

const visits =
  (line: (host: string) => string, header = ""): ((hosts: string[]) => string) =>
  (hosts) =>
    `${header}${hosts.map(line).join("\n")}\n`;
const zeek = (...fields: string[]): string =>
  `#separator \\x09\n#fields\tts\tid.orig_h\tid.resp_h\t${fields.join("\t")}\n`;

export const VISIT_LOGS = {
  Squid: visits(
    (host) => `${EPOCH}.120    180 10.0.0.7 TCP_MISS/200 411 GET http://${host}/ - HIER_DIRECT/192.0.2.9 text/html`,
  ),
  "a proxy's W3C fields": visits(
    (host) => `2026-03-03 10:00:00 10.0.0.7 "News, Media" GET https ${host} / -`,
    "#Fields: date time c-ip cs-categories cs-method cs-uri-scheme cs-host cs-uri-path cs-uri-query\n",
  ),
  "Zeek's HTTP": visits((host) => `${EPOCH}.1\t10.0.0.7\t192.0.2.9\tGET\t${host}\t/`, zeek("method", "host", "uri")),
  "Zeek's DNS": visits((host) => `${EPOCH}.1\t10.0.0.7\t10.0.0.1\t${host}\tA`, zeek("query", "qtype_name")),
  "Zeek's DNS in JSON": visits((query) =>
    JSON.stringify({ ts: EPOCH, "id.orig_h": "10.0.0.7", query, answers: ["192.0.2.9"] }),
  ),
  Suricata: visits((rrname) =>
    JSON.stringify({ timestamp: ISO, src_ip: "10.0.0.7", event_type: "dns", dns: { rrname } }),
  ),
  dnsmasq: visits(
    (host) =>
      `Mar  3 10:00:00 dnsmasq[7]: query[A] ${host} from 10.0.0.7\nMar  3 10:00:00 dnsmasq[7]: reply ${host} is 192.0.2.9`,
  ),
  BIND: visits(
    (host) => `03-Mar-2026 10:00:00.120 client @0x7f 10.0.0.7#5353 (${host}): query: ${host} IN A + (10.0.0.1)`,
  ),
  Unbound: visits((host) => `Mar  3 10:00:00 unbound[7:0] info: 10.0.0.7 ${host}. A IN`),
  "Cisco's web appliance": visits(
    (host) =>
      `${EPOCH}.120 48 10.0.0.7 TCP_MISS_SSL/200 0 CONNECT tunnel://${host}:443/ "EU\\Ann Lee@AD" DIRECT/${host} - DECRYPT_7 <"IW_ref",5.0> -`,
  ),
  Meraki: visits(
    (host) =>
      `${EPOCH}.120 mx urls src=10.0.0.7:5000 dst=93.184.215.9:443 mac=02:00:5E:10:00:01 request: UNKNOWN https://${host}/...`,
  ),
  "Palo Alto": visits((host) =>
    ["THREAT,url", "TRAFFIC,end"]
      .map(
        (type) =>
          `<14>Mar  3 10:00:00 fw 1,2026/03/03 10:00:00,0123,${type},2561,2026/03/03 10:00:00,10.0.0.7,93.184.215.9,${",".repeat(21)}alert,${type === "THREAT,url" ? `"${host}/a,b"` : 512},(9999),news`,
      )
      .join("\n"),
  ),
  "Zscaler in JSON": visits((host) =>
    JSON.stringify({
      event: { datetime: ISO, requestmethod: "GET", ClientIP: "10.0.0.7", url: `${host}/a`, hostname: host },
    }),
  ),
  CEF: visits(
    (host) =>
      `Mar  3 10:00:00 fw CEF:0|Maker|Filter|7|13|web|3|src=10.0.0.7 dst=93.184.215.9 dhost=${host} request=/?a\\=1 out=5`,
  ),
  LEEF: visits(
    (host) => `LEEF:2.0|Maker|Filter|7|13|^|devTime=${ISO}^src=10.0.0.7^dst=93.184.215.9^url=${host}/a^sev=1`,
  ),
  "a proxy's CSV": visits((host) => `${ISO},10.0.0.7,GET,${host},${host}/a`, "Time,Client IP,Method,Host,URL\n"),
  "a filter's CSV with paths": visits(
    (host) => `${ISO},10.0.0.7,GET,${host},/a,News`,
    "Time,Client IP,Method,Host,Path,URL Category\n",
  ),
  "traffic that leaves the network": visits((host) =>
    JSON.stringify({ time: ISO, src_ip: "10.0.0.7", dest_ip: "93.184.215.9", method: "GET", host, uri: "/a" }),
  ),
  "Windows' DNS server": visits(
    (host) =>
      [
        ["Rcv", " "],
        ["Snd", "R"],
      ]
        .map(
          ([way, reply]) =>
            `3/3/2026 10:00:00 AM 0A1C PACKET  000001F2A3B4C5D0 UDP ${way} 10.0.0.7        1a20 ${reply} Q [0001   D   NOERROR] A      ${host.replace(/([^.]+)\.?/g, (_, label) => `(${label.length})${label}`)}(0)\n`,
        )
        .join("\n"),
    "DNS Server log file creation at 3/3/2026 9:00:00 AM\n\nMessage logging key (for packets):\n\tField #  Information  Values\n\t   1     Date\n",
  ),
  HAR: (hosts: string[]): string =>
    JSON.stringify({
      log: {
        pages: [{ startedDateTime: ISO, title: `https://${hosts[0]}/` }],
        entries: hosts.map((host) => ({
          startedDateTime: ISO,
          time: 12.5,
          request: { method: "GET", url: `https://${host}/`, headers: [{ name: "Referer", value: REFERRER }] },
          // One line that is longer than a line may be.
          response: { status: 200, content: { text: "x".repeat(1_100_000 / hosts.length) } },
        })),
      },
    }),
};
