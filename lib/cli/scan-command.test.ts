import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { findProgram } from "../../e2e/find-program";
import { freePort } from "../../e2e/free-port";
import { nginxArguments } from "../../e2e/nginx-arguments";
import { eml, logLine } from "../readers/test-files";
import { Tally } from "../scan/tally";

const PATIENTLY = { timeout: 60_000, interval: 10 };
const ATTACK = "/get?file=../../../../etc/passwd";
const line = (path) => `${logLine(`GET ${path} HTTP/1.1`)}\n`;

function scratch() {
  const folder = fs.mkdtempSync(join(tmpdir(), "scan-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return (name = "", content?) => (
    content !== undefined && fs.writeFileSync(join(folder, name), content),
    join(folder, name)
  );
}

function scan(args, { env = {}, stdout = "pipe" } = {}) {
  const child = spawn(process.execPath, ["--import", "tsx", "scripts/sentinel.ts", "scan", ...args], {
    env: { ...process.env, ...env },
    stdio: ["pipe", stdout, "pipe"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const said = { out: "", error: "" };
  child.stdin.on("error", () => {});
  child.stdout?.on("data", (text) => (said.out += text));
  child.stderr.on("data", (text) => (said.error += text));
  const ended = once(child, "close").then(([status, signal]) => status ?? signal);
  const shows = (text) => vi.waitFor(() => expect(said.out).toContain(text), PATIENTLY);
  const rows = () =>
    said.out
      .split("\n")
      .slice(0, -1)
      .map((each) => JSON.parse(each));
  return { child, said, ended, shows, rows };
}

test.each(["table", "csv", "jsonl", "ecs"])("a row of %s leaves a pipe that is still open", async (format) => {
  const { child, said, shows, ended } = scan(["--format", format]);
  for (const path of ["/first", "/second"]) {
    child.stdin.write(line(path));
    await shows(path);
  }
  child.stdin.end();
  expect(await ended).toBe(0);
  expect(said.out + said.error).toContain("2 rows");
});

test("ECS has an event for a whole message, and --flagged leaves out the others", async () => {
  const at = scratch();
  at("bad.eml", eml({ text: "Sign in at https://paypa1.com/signin" }));
  at("good.txt", "https://www.wikipedia.org/");
  const { rows, ended } = scan([at(), "--format", "ecs", "--flagged"]);
  expect(await ended).toBe(1);
  expect(rows().map(({ event }) => event.dataset)).toEqual(["sentinel.url", "sentinel.message"]);
});

test("a folder's scan leaves out the file that it writes to", async () => {
  const at = scratch();
  at("a.txt", "https://www.wikipedia.org/");
  const stdout = fs.openSync(at("z.csv"), "w");
  const { said, ended } = scan([at(), "--format", "csv"], { stdout });
  fs.closeSync(stdout);
  expect([await ended, said.error]).toEqual([0, expect.stringContaining("1 row:")]);
});

test("--follow takes no --by", async () => {
  const { said, ended } = scan(["a.log", "--follow", "--by", "client"]);
  expect([await ended, said.error]).toEqual([2, expect.stringMatching(/--by .* --follow/)]);
});

describe("a field of --fields that no line has had", () => {
  const record = (more = {}) => `${JSON.stringify({ method: "GET", url: "/a", with: "id=1", ...more })}\n`;

  test.each([
    ["a quiet JSON log", record(), "query=wiht"],
    ["a long JSON log", record().repeat(2000), "query=wiht"],
    ["a log with a header", "#Fields: cs-uri-stem with\n/a id=1\n", "query=wiht"],
    ["a log of plain lines", "192.0.2.1 GET /a\n", "url=3,client=9"],
  ])("is named once, while %s is still followed", async (_, text, fields) => {
    const log = scratch()("a.log", text);
    const { child, said, ended } = scan([log, "--follow", "--fields", fields]);
    const notice = `--fields ${fields.split(",").at(-1)} has matched no field of ${log} so far.`;
    await vi.waitFor(() => expect(said.error).toContain(notice), PATIENTLY);
    fs.appendFileSync(log, text);
    child.kill("SIGTERM");
    expect([await ended, said.error.split(notice).length - 1]).toEqual([2, 1]);
  });

  test("is no error where a later line of the pipe has it", async () => {
    const { child, said, ended } = scan(["--fields", "body=sent,query=with"]);
    child.stdin.write(record());
    await vi.waitFor(() => expect(said.error).toContain("--fields body=sent has matched no field"), PATIENTLY);
    child.stdin.end(record({ method: "POST", sent: "name=Ann" }));
    expect([await ended, said.out]).toEqual([0, expect.stringContaining("0 error")]);
  });

  test("is not spoken of where the first line has them all", async () => {
    const { child, said, shows, ended } = scan([scratch()("a.log", record()), "--follow", "--fields", "query=with"]);
    await shows("/a?id=1");
    child.kill("SIGTERM");
    expect([await ended, said.error]).toEqual([0, ""]);
  });

  test("and a format that is not known make one file unread, not two", async () => {
    const { said, ended } = scan([scratch()("a.log", "192.0.2.1 GET /a\n"), "--fields", "url=9"]);
    expect([await ended, said.out]).toEqual([2, expect.stringContaining("2 error.\n1 file could not be read")]);
  });
});

test("a follow judges by the policy as it changes, a URL that it has seen too", async () => {
  const at = scratch();
  const [log, policy] = [at("a.txt", "https://www.wikipedia.org/\n"), at("policy.json", "{}")];
  const { rows, shows } = scan([log, "--follow", "--format", "jsonl"], { env: { SENTINEL_POLICY: policy } });
  await shows("benign");
  at("policy.json", '{"block": ["wikipedia.org"]}');
  await vi.waitFor(
    () => {
      fs.appendFileSync(log, "https://www.wikipedia.org/\n");
      expect(rows().at(-1).verdict).toBe("malicious");
    },
    { ...PATIENTLY, interval: 100 },
  );
});

test("a follow's summary keeps its busiest clients, and not all", () => {
  const tally = new Tally(100);
  const rowOf = (client) => ({ url: ATTACK, verdict: "malicious", reasons: [], detectors: {}, source: { client } });
  for (let at = 0; at < 1000; at++) tally.add({ rows: [rowOf(`c${at}`), rowOf("busy")], passed: [], messages: [] });
  const { clients, flaggedClients, outcomes } = tally.summary();
  expect([clients[0].key, clients[0].count, outcomes.malicious]).toEqual(["busy", 1000, 2000]);
  expect(flaggedClients).toBeLessThanOrEqual(100);
});

describe.skipIf(process.platform === "win32")("when it is stopped", () => {
  test.each(["SIGINT", "SIGTERM"])("%s ends a follow with every row, the summary and its status", async (signal) => {
    const log = scratch()("a.log", line("/first"));
    const { child, said, shows, ended } = scan([log, "--follow"]);
    await shows("/first");
    fs.appendFileSync(log, line(ATTACK));
    child.kill(signal);
    setTimeout(() => child.kill(signal), 10);
    expect([await ended, said.out]).toEqual([1, expect.stringContaining("2 rows: 1 malicious")]);
  });

  test("a pipe's scan prints what it has, says that it was stopped, and dies of the signal", async () => {
    const pipe = scratch()("pipe");
    execFileSync("mkfifo", [pipe]);
    const { child, said, rows, shows, ended } = scan([pipe, "--format", "jsonl"]);
    const writer = await fs.promises.open(pipe, "w");
    onTestFinished(() => writer.close());
    await writer.write("https://www.wikipedia.org/\nhttps://www.paypal.com");
    await shows("wikipedia");
    child.kill("SIGINT");
    expect([await ended, said.error]).toEqual(["SIGINT", expect.stringContaining("2 rows")]);
    expect(rows()).toMatchObject([{ verdict: "benign" }, { error: { code: "stopped" } }]);
  });

  test.each(["a follow", "a pipe's scan"])("%s ends quietly once its reader has left", async (kind) => {
    const log = scratch()("a.log", "");
    const { child, said, shows, ended } = scan(kind === "a follow" ? [log, "--follow"] : []);
    const write = (text) => (kind === "a follow" ? fs.appendFileSync(log, text) : child.stdin.write(text));
    write(line("/first"));
    await shows("/first");
    child.stdout.destroy();
    write(line("/second").repeat(kind === "a follow" ? 20_000 : 1));
    expect([await ended, said.error]).toEqual([2, ""]);
  });
});

const [nginx, logrotate] = ["nginx", "logrotate"].map(findProgram);

test.skipIf(!nginx)("no request to nginx is lost or repeated, as its log is rotated and it is killed", async () => {
  const [at, port] = [scratch(), await freePort()];
  const log = at("access.log", "");
  const site = at("site.conf", `server { listen 127.0.0.1:${port}; access_log ${log}; return 204; }`);
  const { child, rows, shows, ended } = scan([log, "--follow", "--format", "ecs"]);

  const sent = [];
  async function ask(count) {
    for (let left = count; left > 0; left--) {
      await fetch(`http://127.0.0.1:${port}/page/${sent.length}`);
      sent.push(`/page/${sent.length}`);
    }
    // nginx answers before it logs.
    await shows(`"${sent.at(-1)}"`);
  }
  async function start() {
    const server = spawn(nginx, nginxArguments(site, at()), { stdio: ["ignore", "ignore", "inherit"] });
    onTestFinished(() => void server.kill("SIGKILL"));
    await vi.waitFor(() => ask(1), PATIENTLY);
    return server;
  }
  function rotate(how) {
    at("rotate.conf", `${log} {\nrotate 9\n${how}\n}\n`);
    fs.chmodSync(at("rotate.conf"), 0o644);
    if (logrotate) return execFileSync(logrotate, ["--force", "--state", at("state"), at("rotate.conf")]);
    (how === "create" ? fs.renameSync : fs.copyFileSync)(log, `${log}.${sent.length}`);
    fs.writeFileSync(log, "");
  }

  const server = await start();
  await ask(100);
  rotate("create");
  await ask(100);
  server.kill("SIGUSR1");
  await ask(100);
  rotate("copytruncate");
  await ask(100);
  server.kill("SIGKILL");
  await once(server, "exit");
  fs.rmSync(log);
  await start();
  await ask(100);
  child.kill("SIGTERM");
  await ended;
  expect(
    rows()
      .map(({ url }) => url.path)
      .sort(),
  ).toEqual(sent.sort());
});
