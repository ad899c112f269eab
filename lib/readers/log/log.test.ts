import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { entriesOf, listing, logLine } from "../test-files";
import { SERVER_LOGS, VISIT_LOGS } from "./test-logs";

const LINE = logLine("POST //xmlrpc.php HTTP/1.1", "2001:db8::7", 404);
const TIME = "03/Mar/2026:10:00:00 +0000";

test.each([
  ["the combined format", LINE],
  ["the common format", LINE.split(' "https')[0]],
  ["a virtual host first", `www.site.example:443 ${LINE}`],
  ["a syslog prefix", `Mar  3 10:00:00 web nginx[12]: ${LINE}`],
  ["a user with a space", LINE.replace("- -", "- a b")],
  ["an empty user", LINE.replace("- -", '- ""')],
  ["colour codes", `\x1b[36mweb | \x1b[0m${LINE}`],
  ["more fields", `${LINE} "198.51.100.9" 0.003`],
  [
    "JSON",
    JSON.stringify({
      remote_addr: "2001:db8::7",
      time_local: TIME,
      request: "POST //xmlrpc.php HTTP/1.1",
      status: "404",
    }),
  ],
])("a log line with %s gives its request, client, time and status", async (_, line) => {
  expect(await entriesOf(line)).toMatchObject([
    {
      source: { file: "stdin", line: 1, client: "2001:db8::7", time: TIME, status: 404 },
      submission: { url: "//xmlrpc.php", method: "POST" },
    },
  ]);
});

test.each([
  [String.raw`GET /?q=\"><b>\\ HTTP/1.1`, '/?q="><b>\\'],
  [String.raw`GET /caf\xC3\xA9\x22 HTTP/1.1`, '/café"'],
  ["GET /?id=1 OR 1=1 HTTP/1.0", "/?id=1 OR 1=1"],
  ["GET /old", "/old"],
  ["GET ../../etc/passwd HTTP/1.1", "/../../etc/passwd"],
  ["GET http://a.example/ HTTP/1.1", "http://a.example/"],
  ["CONNECT a.example:443 HTTP/1.1", "a.example:443"],
  ["OPTIONS * HTTP/1.0", "!skipped"],
  ["-", "!skipped"],
  [String.raw`\x16\x03\x01`, "!bad-row"],
])("the request %s is read as %s", async (request, read) => {
  expect(await listing(logLine(request))).toEqual([`1 ${read}`]);
});

test("every line of a log has exactly one entry, in order", async () => {
  const junk = fc.string({ unit: "grapheme" });
  const property = fc.asyncProperty(
    fc.array(
      fc.oneof(
        junk,
        junk.map((text) => logLine(text)),
      ),
    ),
    async (others) => {
      const lines = [...others.flatMap((other) => [other, LINE]), LINE];
      const numbers = (await entriesOf(lines.join("\n"))).map((entry) => ("passed" in entry ? 0 : entry.source.line));
      expect(numbers).toEqual(lines.map((line, index) => (line.trim() ? index + 1 : 0)));
    },
  );
  await fc.assert(property, { seed: 1 });
});

const foundIn = async (...file) => (await entriesOf(...file)).filter((entry) => "source" in entry);

describe.each(Object.entries(SERVER_LOGS))("a server's log of %s", (_, write) => {
  test("gives each path with its query and its agent, and who asked when", async () => {
    const entries = await foundIn(
      write([
        { path: "/a", query: "id=1%27" },
        { path: "/b", agent: "probe/1" },
      ]),
    );
    const source = { client: "192.0.2.1", time: expect.stringMatching(/2026/), status: 404 };
    expect(entries).toMatchObject([
      { source, submission: { url: "/a?id=1%27", method: "GET" } },
      { source, submission: { url: "/b", headers: { "User-Agent": "probe/1" } } },
    ]);
  });
});

test.each(Object.entries(VISIT_LOGS))("a log of %s gives where each client went", async (name, write) => {
  const entries = await foundIn(write(["a.example", "b.example"]));
  const source = { time: expect.stringMatching(/2026|Mar/), ...(name !== "HAR" && { client: "10.0.0.7" }) };
  expect(entries).toMatchObject(
    ["a", "b"].map((host) => ({
      source,
      submission: { url: expect.stringMatching(`^(https?://)?${host}.example(/|:443$|$)`) },
    })),
  );
});

test("a look-up of a local name or an address is no link", async () => {
  const log = VISIT_LOGS.dnsmasq(["wpad", "7.0.0.10.in-addr.arpa", "printer.lan"]);
  expect(await listing(log)).toEqual(["1 !skipped", "3 !skipped", "5 !skipped"]);
});

test("a sensor's request from outside to the network's own server is a path", async () => {
  const record = { "id.orig_h": "192.0.2.1", "id.resp_h": "10.0.0.2", method: "GET", host: "own.example", uri: "/a" };
  expect(await listing(JSON.stringify(record))).toEqual(["1 /a"]);
});

test("a remark between quoted lines is reported, and its link is judged", async () => {
  expect(await listing(`${LINE}\nThen went to a.example/x`)).toEqual(["1 //xmlrpc.php", "2 !bad-row", "2 a.example/x"]);
});

test("a header may come again with other fields, and a line that does not fit it is reported", async () => {
  const log = '#Fields: c-ip cs-uri-stem\n192.0.2.1 /a\n#Fields: cs-uri-stem cs-uri-query\n/b q="1\n/c q=1 OR 2';
  expect(await listing(log)).toEqual(["2 /a", '4 /b?q="1', "5 !bad-row"]);
});

test("records are found in a list, under their ids, and beside other messages", async () => {
  const record = (uri) => ({ method: "GET", uri });
  expect(await listing(JSON.stringify({ hits: [{ batch: [record("/a"), record("/b")] }] }))).toEqual(["1 /a", "1 /b"]);
  expect(await listing(JSON.stringify({ x: record("/a"), y: record("/b") }))).toEqual(["1 /a", "1 /b"]);
  expect(await listing(`{"msg":"started"}\n${JSON.stringify(record("/a"))}\n{"method":"GET","ur`)).toEqual([
    ...["2 /a", "3 !bad-row"],
  ]);
});

describe.each([
  ["plain lines", "2026-03-03T10:00:00Z 192.0.2.1:4000 GET /a id=1 https://ref.example/", "url=4,query=5,client=2"],
  [
    "JSON",
    '{"who":"192.0.2.1:4000","how":"GET","what":{"page":"/a","with":"id=1"}}',
    "url=what.page,query=with,client=who",
  ],
  ["a header", "#Fields: who page with\n192.0.2.1:4000 /a id=1", "url=page, query=with, client=who"],
])("a log of %s in a format that is not known", (_, log, fields) => {
  test("says so, names the option, and takes no client for a link", async () => {
    const entries = await foundIn(log);
    expect(entries[0].error).toEqual({ code: "unknown-log", message: expect.stringContaining("--fields") });
    expect(JSON.stringify(entries)).not.toContain("4000");
  });

  test("is read once its fields are mapped", async () => {
    expect(await foundIn(log, "a.log", undefined, fields)).toMatchObject([
      { source: { client: "192.0.2.1" }, submission: { url: "/a?id=1" } },
    ]);
  });
});

const NANOSECONDS = "2026-03-03T10:00:00.123456789Z";
const PREFIXES = [
  "<134>Mar  3 10:00:00 10.9.9.9 web[12]: ",
  '<134>1 2026-03-03T10:00:00Z lb.example.org web 12 - [origin ip="10.9.9.9"] ',
  "2026-03-03T10:00:00.123456+01:00 lb.example.org web: ",
  "Tue 2026-03-03 10:00:00 UTC lb web[12]: ",
  `${NANOSECONDS} stdout F `,
  `[pod/web-7d9/proxy] ${NANOSECONDS} `,
  "\x1b[36mweb-1  |\x1b[0m ",
];
const ONE_A_LINE = [
  ...Object.entries(SERVER_LOGS).map(([name, write]) => [name, write([{ path: "/a", query: "id=1" }])]),
  ...Object.entries(VISIT_LOGS).map(([name, write]) => [name, write(["a.example"])]),
].filter(([name]) => !/jq|HAR|CSV|Windows/.test(name));

test.each(ONE_A_LINE)("a log of %s reads the same behind any collector's prefix", async (_, log) => {
  const read = async (text: string) =>
    (await foundIn(text)).map(({ source, submission, error }) => [source.client, source.status, submission, error]);
  const alone = await read(log);
  const property = fc.asyncProperty(fc.constantFrom(...PREFIXES), async (prefix) => {
    expect(await read(log.replace(/^(?=.)/gm, prefix))).toEqual(alone);
  });
  await fc.assert(property, { seed: 1, numRuns: PREFIXES.length, examples: PREFIXES.map((prefix) => [prefix]) });
});

test("JSON at the end of a request's line does not hide the request", async () => {
  expect(await listing(`${LINE} {"a":1}`)).toEqual(["1 //xmlrpc.php"]);
  expect(await listing('ip=192.0.2.1 method=POST path=/a body={"a":1}')).toEqual(["1 /a"]);
});

test("a sentence that ends in JSON leaves its text prose", async () => {
  expect(await listing('It answered:\na.example said {"to":"b.example"}')).toEqual(["2 a.example", "2 b.example"]);
});

test("the journal's JSON gives its messages, and nothing of the process", async () => {
  const record = (MESSAGE) => JSON.stringify({ __CURSOR: "s=1", _EXE: "/usr/sbin/nginx", MESSAGE });
  const log = [record(LINE), record([...Buffer.from(`\x1b[0m${LINE}`)])].join("\n");
  expect(await listing(log)).toEqual(["1 //xmlrpc.php", "2 //xmlrpc.php"]);
});

test("a server's messages about its own files and sockets are no requests", async () => {
  const log = [
    '{"level":"info","msg":"saved","file":"/root/.config/caddy/autosave.json","address":"127.0.0.1:2019"}',
    '2026/03/03 10:00:00.120\tINFO\tusing configuration\t{"file": "/etc/caddy/Caddyfile"}',
    '{"level":"warn","msg":"refused","file":"/a/../../etc/passwd","from":"https://a.example/"}',
  ];
  expect(await listing(log.join("\n"))).toEqual(["3 /a/../../etc/passwd", "3 https://a.example/"]);
});

test("HAProxy's captured headers are unescaped", async () => {
  const log = SERVER_LOGS["HAProxy's httpslog"]([{ path: "/", agent: "own.example|$#7Bjndi:x#7D" }]);
  expect((await foundIn(log))[0].submission.headers).toEqual({ "User-Agent": "own.example ${jndi:x}" });
});

test.each(["Cisco's web appliance", "Meraki", "Zeek's DNS"])(
  "a bare address in a log of %s is no link",
  async (name) => {
    expect((await foundIn(VISIT_LOGS[name](["198.51.100.2"]))).map(({ error }) => error?.code)).toEqual(["skipped"]);
  },
);

test("a page on an address is judged, and a firewall's other records are no fault", async () => {
  expect(await listing(VISIT_LOGS.Squid(["198.51.100.2"]))).toEqual(["1 http://198.51.100.2/"]);
  expect(await listing("src_ip,url\n10.0.0.7,https://198.51.100.2/")).toEqual(["2 https://198.51.100.2/"]);
  const flow = "CEF:0|Maker|Filter|7|1|traffic|3|src=10.0.0.7:5000 dst=198.51.100.2:22 act=deny";
  expect(await listing(VISIT_LOGS.CEF(["a.example"]) + flow)).toEqual(["1 http://a.example/?a=1"]);
});

test("a HAR gives each request's body, and where each response redirects", async () => {
  const entry = (postData, response) => ({
    startedDateTime: "2026-03-03T10:00:00Z",
    request: { method: "POST", url: "https://a.example/x/y", postData },
    response,
  });
  const entries = [
    entry(
      { text: "q=1" },
      { redirectURL: "https://b.example/", headers: [{ name: "location", value: "//b.example" }] },
    ),
    entry({ params: [{ name: "q", value: "<b>" }] }, { headers: [{ name: "Refresh", value: "0; url=../z" }] }),
    entry({ text: "x".repeat(300_000) }, null),
  ];
  const read = await foundIn(JSON.stringify({ log: { entries } }));
  expect(read.map(({ submission, error }) => error?.code ?? submission.body ?? submission.url)).toEqual([
    ...["q=1", "https://b.example/", "q=%3Cb%3E", "https://a.example/z", "https://a.example/x/y", "body-too-long"],
  ]);
});

test.each([
  ['{"method":"GET","url":"/a","with":"id=1"}', "query=wiht", "query=wiht"],
  ["method,url,with\nGET,/a,id=1", "url=url,query=4", "query=4"],
  ["#Fields: cs-uri-stem with\n/a id=1", "query=wiht", "query=wiht"],
  ["192.0.2.1 GET /a", "url=3,client=9", "client=9"],
  [LINE, "url=req.target", "url=req.target"],
])("in %j, the fields %s are an error that names %s", async (log, fields, named) => {
  expect((await foundIn(log, "a.log", undefined, fields)).at(-1).error).toEqual({
    code: "bad-fields",
    message: expect.stringContaining(`--fields ${named} matches no field`),
  });
});
