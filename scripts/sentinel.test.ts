import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import Papa from "papaparse";
import { expect, onTestFinished, test } from "vitest";
import { logLine } from "../lib/readers/test-files";

const HONEST = "https://www.wikipedia.org/";
const ATTACK = "/item?id=1' UNION SELECT password FROM users--";

function start(args: string[], input = "", env = {}) {
  const child = spawn(process.execPath, ["--import", "tsx", "scripts/sentinel.ts", ...args], {
    env: { ...process.env, ...env },
  });
  // The command may end without reading all of it.
  child.stdin.on("error", () => {}).end(input);
  return child;
}

async function sentinel(args: string[], input?: string, env?: object) {
  const child = start(args, input, env);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, status };
}

test("check prints a verdict, and its status tells clean from flagged", async () => {
  expect(await sentinel(["check", HONEST])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("hxxps://www[.]"),
  });
  const { status, stdout } = await sentinel(["check", "--json", ATTACK]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ url: ATTACK, explanation: { attack: { parameter: "id" } } });
});

test("check reads each --header, and names every attacked part", async () => {
  const headers = ["Cookie: n=2' or 3=3--", "cookie: tz=UTC", "X-Note: <svg onload=alert(5)>"];
  const { status, stdout } = await sentinel(["check", "/home", ...headers.flatMap((line) => ["--header", line])]);
  expect(status).toBe(1);
  expect(stdout.match(/^Attack.*/gm).sort()).toEqual([
    "Attack   cookie n: 2' or 3=3--",
    "Attack   header x-note: <svg onload=alert(5)>",
  ]);
});

test.each([
  [["check", "hello"], "not a URL"],
  [["check", "/", "--header", "no colon"], "Name: value"],
  [["imap", "--user", "ann"], "--host"],
  [["imap", "--host", "127.0.0.1", "--user", "ann"], "SENTINEL_IMAP_PASSWORD"],
  [["scan", "--format", "xml"], "Allowed choices"],
])("%j is an error", async (args, message) => {
  expect(await sentinel(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("scan writes only rows to standard output, and a bad row does not hide a flag", async () => {
  const { status, stdout, stderr } = await sentinel(["scan", "--format", "jsonl"], `${HONEST}\nnot a url\n${ATTACK}\n`);
  expect(status).toBe(1);
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { verdict: "benign", source: { file: "stdin", line: 1 } },
    { error: { code: "not-a-url" }, source: { line: 2 } },
    { url: ATTACK, source: { line: 3 } },
  ]);
  expect(stderr).toContain("3 rows");
});

test("a long scan on several threads gives the rows of one, by the same policy", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sentinel-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const policy = join(folder, "policy.json");
  writeFileSync(policy, '{"block": ["blocked.example"]}');
  const urls = Array.from({ length: 30_000 }, (_, at) => `https://a${at}.${at % 100 ? "open" : "blocked"}.example/`);
  const rowsWith = async (workers) => {
    const env = { SENTINEL_POLICY: policy, SENTINEL_WORKERS: workers };
    const { stdout } = await sentinel(["scan", "--format", "csv"], urls.join("\n"), env);
    return Papa.parse(stdout.trim(), { header: true }).data.map(({ url, codes }) => [url, codes.includes("policy")]);
  };
  const expected = urls.map((url) => [url, url.includes("blocked")]);
  expect(await Promise.all([rowsWith("1"), rowsWith("2")])).toEqual([expected, expected]);
});

test("scan goes on after a file that is missing, and then reports an error", async () => {
  const { status, stdout } = await sentinel(["scan", "missing.txt", "-", "--format", "csv"], ATTACK);
  expect(status).toBe(2);
  expect(Papa.parse(stdout, { header: true, skipEmptyLines: true }).data).toMatchObject([
    { verdict: "error", file: "missing.txt" },
    { url: ATTACK, file: "stdin", line: "1" },
  ]);
});

test("control characters in the input never reach the terminal", async () => {
  const log = [logLine(`GET ${ATTACK}\\x1b]0;x\\x07\u202e HTTP/1.1`, "a\x07b"), "\x1b[2J\x7f"].join("\n");
  const { stdout, stderr } = await sentinel(["scan"], log);
  expect(stdout).toContain("\\u001b]0;x");
  expect(stdout).toContain("Flagged requests by client");
  expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u);
});

test("scan stops quietly when its reader leaves, and does not call the rest clean", async () => {
  const child = start(["scan"], `${HONEST}\n`.repeat(50_000));
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [2, null]]);
});

test("scan --flagged prints the flagged rows alone, and still counts all", async () => {
  const { stdout } = await sentinel(["scan", "--flagged"], `${HONEST}\n${ATTACK}`);
  expect(stdout).toContain(ATTACK);
  expect(stdout).not.toContain("wikipedia");
  expect(stdout).toContain("2 rows");
});

test("scan --by gives a row for each group, and --fields explains a log", async () => {
  const log = `2026-03-03T10:00:00Z 192.0.2.1 GET /get file=../../../../etc/passwd\n2026-03-03T10:00:01Z 192.0.2.2 GET / -`;
  const { status, stdout } = await sentinel(["scan", "--by", "client", "--fields", "url=4,query=5,client=2"], log);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^malicious .* 192\.0\.2\.1 .*traversal 1.*\nbenign .* 192\.0\.2\.2 /m);
});

test.skipIf(process.platform === "win32")("scan fails where the disk takes only a part of its rows", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sentinel-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // A limit on a file's size cuts a write short, as a full disk does.
  const command = 'ulimit -f 4; "$0" --import tsx scripts/sentinel.ts scan --format jsonl > "$1"';
  const env = { ...process.env, TSX_DISABLE_CACHE: "1" };
  const child = spawn("sh", ["-c", command, process.execPath, join(folder, "rows")], { env });
  child.stdin.end(`${HONEST}\n`.repeat(100));
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ stderr, status }).toEqual({ stderr: expect.stringContaining("EFBIG"), status: 2 });
});
