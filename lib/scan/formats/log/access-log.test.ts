import fc from "fast-check";
import { expect, test } from "vitest";
import { entriesOf, listing, logLine } from "../test-files";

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
  expect(await entriesOf(line)).toEqual([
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
