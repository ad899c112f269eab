import { PassThrough } from "node:stream";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { leavesOf } from "../core/document";
import { SERVER_LOGS } from "./log/test-logs";
import { readLive } from "./read-live";
import { eml, entriesOf, logLine } from "./test-files";

const PATIENTLY = { timeout: 60_000, interval: 5 };
const listed = (entries) => leavesOf(entries.filter((entry) => "source" in entry));
const brief = ({ source, submission, error }) => `${source.line ?? ""} ${submission?.url ?? `!${error.code}`}`.trim();

function pipe(options = {}) {
  const [bytes, entries] = [new PassThrough(), []];
  const done = (async () => {
    for await (const chunk of readLive({ name: "stdin", bytes, ...options })) entries.push(...listed(chunk));
  })();
  const shows = (...rows) => vi.waitFor(() => expect(entries.map(brief)).toEqual(rows), PATIENTLY);
  return { bytes, entries, shows, end: (last?) => (bytes.end(last), done) };
}

test.concurrent.each(Object.entries(SERVER_LOGS))("each request of %s comes out before the next", async (_, write) => {
  const requests = ["/a", "/b", "/c"].map((path) => ({ path }));
  const { bytes, entries, shows, end } = pipe();
  let sent = "";
  for (const count of [1, 2, 3]) {
    const text = write(requests.slice(0, count));
    // A document whose end moves with each record is no log that grows.
    if (!text.startsWith(sent)) return void (await end());
    bytes.write(text.slice(sent.length));
    await shows(...listed(await entriesOf((sent = text))).map(brief));
  }
  await end();
  expect(entries.map(brief)).toEqual(listed(await entriesOf(sent)).map(brief));
});

test("half a line waits for its end, and so does half a letter", async () => {
  const { bytes, shows, end } = pipe();
  const text = Buffer.from("a.example\nhttps://paypal.com.bücher.example/\n");
  bytes.write(text.subarray(0, text.indexOf("ü") + 1));
  await shows("1 a.example");
  bytes.write(text.subarray(text.indexOf("ü") + 1));
  await shows("1 a.example", "2 https://paypal.com.bücher.example/");
  await end("b.example");
  await shows("1 a.example", "2 https://paypal.com.bücher.example/", "3 b.example");
});

test("a column that is not there is named at once, and once", async () => {
  const { bytes, shows, end } = pipe({ column: "address" });
  bytes.write("id,url\n1,a.example\n");
  await shows("!unknown-column");
  await end();
  await shows("!unknown-column");
});

test("the first line does not settle how the rest is read", async () => {
  const { bytes, shows, end } = pipe();
  bytes.write("Starting, see https://docs.example/start for help\n");
  await shows("1 https://docs.example/start");
  // As prose, each would have a row for its referrer too.
  const paths = Array.from({ length: 1000 }, (_, at) => `/${at}`);
  const rows = ["1 https://docs.example/start", "1 !bad-row", ...paths.map((path, at) => `${at + 2} ${path}`)];
  bytes.write(paths.map((path) => `${logLine(`GET ${path} HTTP/1.1`)}\n`).join(""));
  await shows(...rows);
  bytes.write(`${logLine("GET /last HTTP/1.1")}\n`);
  await shows(...rows, "1002 /last");
  await end();
});

test.concurrent.each([
  ["a list", "URL\na.example\na.example\nno url\nb.example/x\n"],
  ["a table", 'May\nid;url;note\n1;a.example/x;"two\nlines"\n2;b.example;\n'],
  ["JSON", '{\n "urls": [\n  "a.example",\n  "b.example"\n ]\n}\n'],
  ["a message", eml({ text: "See https://a.example/" }).replace(/^/, "Received: from mx.example.org\r\n")],
  ["UTF-16", Buffer.from("\ufeffa.example\r\nb.example\r\n", "utf16le")],
])("%s gives the entries of its file, wherever the pipe pauses", async (_, text) => {
  const content = Buffer.from(text);
  const property = fc.asyncProperty(fc.array(fc.nat(content.length), { maxLength: 4 }), async (cuts) => {
    const { bytes, entries, end } = pipe();
    let start = 0;
    for (const cut of cuts.sort((a, b) => a - b)) {
      bytes.write(content.subarray(start, (start = cut)));
      await setTimeout(30);
    }
    await end(content.subarray(start));
    expect(entries.map(brief)).toEqual(listed(await entriesOf(content)).map(brief));
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("a source that fails keeps its whole lines, and its half line is not judged", async () => {
  async function* bytes() {
    yield Buffer.from("a.example\nhttps://paypal.com");
    throw new Error("gone");
  }
  const entries = [];
  for await (const chunk of readLive({ name: "stdin", bytes: bytes() })) entries.push(...chunk);
  expect(entries.map(brief)).toEqual(["1 a.example", "!unreadable-file"]);
});
