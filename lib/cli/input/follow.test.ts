import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { logLine } from "../../readers/test-files";
import { Inputs } from "./inputs";

const PATIENTLY = { timeout: 60_000, interval: 5 };
const lines = (...paths) => paths.map((path) => `${logLine(`GET ${path} HTTP/1.1`)}\n`).join("");
const brief = ({ source, submission, error }) => `${source.line ?? ""} ${submission?.url ?? `!${error.code}`}`.trim();

function follow(files: Record<string, string | Buffer>) {
  const folder = fs.mkdtempSync(join(tmpdir(), "follow-"));
  const paths = Object.keys(files).map((name) => join(folder, name));
  paths.forEach((path, at) => fs.writeFileSync(path, Object.values(files)[at]));
  const [stop, entries] = [new AbortController(), []];
  let held = Promise.resolve();
  const done = (async () => {
    for await (const chunk of new Inputs(paths, { follow: true }).read(stop.signal)) {
      entries.push(...chunk.filter((entry) => "source" in entry));
      await held;
    }
  })();
  const end = async () => (stop.abort(), await done, entries.map(brief));
  onTestFinished(() => end().then(() => fs.rmSync(folder, { recursive: true })));
  const shows = (...rows) => vi.waitFor(() => expect(entries.map(brief)).toEqual(rows), PATIENTLY);
  function hold() {
    let release;
    held = new Promise((resolve) => (release = resolve));
    return release;
  }
  return { log: paths[0], paths, entries, shows, end, hold };
}

test("it starts at the top, and half a line waits for its end", async () => {
  const { log, shows, end } = follow({ "a.log": lines("/a") + lines("/b").slice(0, 55) });
  await shows("1 /a");
  fs.appendFileSync(log, lines("/b").slice(55));
  await shows("1 /a", "2 /b");
  fs.appendFileSync(log, lines("/c"));
  expect(await end()).toEqual(["1 /a", "2 /b", "3 /c"]);
});

test("a renamed file is read beside the new one, and is let go once its writer has left it", async () => {
  const { log, shows, end } = follow({ "a.log": lines("/a") });
  await shows("1 /a");
  fs.renameSync(log, `${log}.1`);
  fs.writeFileSync(log, lines("/new"));
  await shows("1 /a", "1 /new");
  fs.appendFileSync(`${log}.1`, `${lines("/late")}half`);
  await shows("1 /a", "1 /new", "2 /late");

  const now = Date.now;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + 120_000);
  await shows("1 /a", "1 /new", "2 /late", "3 !bad-row").finally(() => clock.mockRestore());
  expect(await end()).toHaveLength(4);
});

test("a file that is deleted is read while its writer has it, and again once it is back", async () => {
  const { log, shows } = follow({ "a.log": lines("/a") });
  await shows("1 /a");
  const writer = fs.openSync(log, "a");
  fs.rmSync(log);
  fs.writeSync(writer, lines("/b"));
  fs.closeSync(writer);
  await shows("1 /a", "2 /b");
  fs.writeFileSync(log, lines("/c"));
  await shows("1 /a", "2 /b", "1 /c");
});

test("copytruncate loses no line, even where the file has grown back before it is looked at", async () => {
  const { log, shows, end } = follow({ "a.log": lines("/a") });
  await shows("1 /a");
  fs.writeFileSync(`${log}.2`, lines("/x", "/y", "/z"));
  fs.appendFileSync(log, lines("/b"));
  fs.copyFileSync(log, `${log}.1`);
  fs.writeFileSync(log, lines("/c", "/d", "/e"));
  expect(await end()).toEqual(["1 /a", "2 /b", "1 /c", "2 /d", "3 /e"]);
});

test("the zeros that a writer leaves in a file that was cut under it are passed over", async () => {
  const { log, shows } = follow({ "a.log": lines("/a") });
  await shows("1 /a");
  const writer = fs.openSync(log, "w");
  fs.writeSync(writer, lines("/b"), 200_000);
  fs.closeSync(writer);
  await shows("1 /a", "1 /b");
});

test("what is cut away before it was read is an error", async () => {
  const { log, entries, hold, end } = follow({ "a.log": lines("/a").repeat(50_000) });
  const release = hold();
  await expect.poll(() => entries.length, PATIENTLY).toBeGreaterThan(0);
  fs.writeFileSync(log, lines("/new"));
  release();
  await expect.poll(() => entries.map(brief), PATIENTLY).toContain("1 /new");
  expect(await end()).toContain("!unreadable-file");
});

test.each([
  [
    "W3C",
    "#Fields: c-ip cs-method cs-uri-stem cs-uri-query\n",
    "192.0.2.1 GET /a q=1\n",
    "#Fields: cs-uri-stem c-ip\n/b 192.0.2.1\n",
  ],
  [
    "Zeek",
    "#fields\tts\tid.orig_h\tmethod\turi\n",
    "1772532000.1\t192.0.2.1\tGET\t/a?q=1\n",
    "#fields\turi\tts\tid.orig_h\tmethod\n/b\t1772532000.1\t192.0.2.1\tGET\n",
  ],
  ["CSV", "client,method,url,query\n", "192.0.2.1,GET,/a,q=1\n", "url,status,client,method\n/b,200,192.0.2.1,GET\n"],
])("a %s log keeps its header across a rotation, until it has another", async (_, header, record, other) => {
  const { log, entries, shows } = follow({ "a.log": header + record });
  await shows("2 /a?q=1");
  fs.writeFileSync(log, record);
  await shows("2 /a?q=1", "1 /a?q=1");
  fs.writeFileSync(log, other);
  await shows("2 /a?q=1", "1 /a?q=1", "2 /b");
  expect(entries.map(({ source }) => source.client)).toEqual(Array(3).fill("192.0.2.1"));
});

test("several files are followed side by side, none is read twice, and an empty one is no error", async () => {
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  const files = { "a.log": "", "a.log.1": "", "a.log.2.gz": gzipSync(lines("/old")), "b.txt": "", "quiet.log": "" };
  const { log, paths, shows, end } = follow(files);
  await shows("1 /old");
  fs.appendFileSync(paths[3], "b.example\n");
  await shows("1 /old", "1 b.example");
  fs.appendFileSync(log, lines("/a"));
  await shows("1 /old", "1 b.example", "1 /a");
  fs.renameSync(log, `${log}.1`);
  fs.writeFileSync(log, lines("/new"));
  await shows("1 /old", "1 b.example", "1 /a", "1 /new");
  expect(await end()).toHaveLength(4);
  expect(said.mock.calls).toEqual([[expect.stringMatching(/a.log.2.gz .* not followed/)]]);
});

test("a folder is refused, and a missing file is an error", async () => {
  expect(() => new Inputs([tmpdir()], { follow: true })).toThrow("is a folder");
  const entries = [];
  for await (const chunk of new Inputs(["missing.log"], { follow: true }).read(new AbortController().signal))
    entries.push(...chunk);
  expect(entries.map(brief)).toEqual(["!unreadable-file"]);
});
