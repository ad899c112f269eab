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
      submission: { url: expect.stringMatching(`^(https?://)?${host}.example(/|$)`) },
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
