import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { DIST } from "../../lib/package-root";
import { percentile, say, spread, timeEach, whole } from "./report";
import { browserHeaders, mailsOf, resourceOf } from "./samples";

const MAILBOX_LINKS = 30_000;
const LOG_LINES = 50_000;
const FOLLOWED_ONE_BY_ONE = 100;
const SMALL = { mails: 20, lines: 200 };
const SENTINEL = join(DIST, "sentinel.js");
/** Has the command tell its processor time, in all its threads, as it ends. */
const TELL_TIME = `data:text/javascript,import{writeSync}from"node:fs";import{isMainThread}from"node:worker_threads";
  if(isMainThread)process.on("exit",()=>writeSync(3,JSON.stringify(process.cpuUsage())))`;

function sentinel(...args: string[]): { seconds: number; cpuSeconds: number } {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--import", TELL_TIME, SENTINEL, ...args], {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  if (status === null || /^sentinel:/m.test(String(output[2]))) throw new Error(`sentinel failed: ${output[2]}`);
  const { user, system } = JSON.parse(String(output[3])) as NodeJS.CpuUsage;
  return { seconds: (performance.now() - started) / 1000, cpuSeconds: (user + system) / 1e6 };
}

/** Of a whole run, its start included. */
function time(name: string, args: string[], count: number, unit: string): void {
  const { seconds, cpuSeconds } = sentinel(...args);
  const rates = `${whole(count / seconds)} ${unit}/s, ${whole(count / cpuSeconds)} a CPU second`;
  say(name, `${rates}, over ${whole(count)} in ${seconds.toFixed(2)} s`);
}

/** As nginx writes it, of a thousand visitors. */
function logLineOf(url: string, number: number): string {
  const { Referer: referrer, "User-Agent": agent } = browserHeaders(number);
  const client = `10.0.${(number >> 8) % 4}.${number % 256}`;
  return `${client} - - [04/Jan/2027:09:00:00 +0000] "GET ${resourceOf(url)} HTTP/1.1" 200 512 "${referrer}" "${agent}"\n`;
}

async function benchFollow(log: string, lines: string[]): Promise<void> {
  writeFileSync(log, "");
  const child = spawn(process.execPath, [SENTINEL, "scan", "--follow", "--format", "ecs", log], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const closed = once(child, "close");
  const rows = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function write(some: string[]): Promise<void> {
    appendFileSync(log, some.join(""));
    for (let left = some.length; left > 0; left--)
      if ((await rows.next()).done) throw new Error("sentinel ended early.");
  }
  try {
    await write(lines.slice(0, 1));
    const singles = lines.slice(1, 1 + FOLLOWED_ONE_BY_ONE);
    say("--follow, line written to row printed", spread(await timeEach(singles, (line) => write([line]))));
    const rest = lines.slice(1 + FOLLOWED_ONE_BY_ONE);
    const [milliseconds] = await timeEach([rest], write);
    say("--follow, in ECS", `${whole((1000 * rest.length) / milliseconds)} lines/s, over ${whole(rest.length)}`);
  } finally {
    child.kill();
    child.stdout.resume();
    await closed;
  }
}

export async function benchCommandLine(urls: string[]): Promise<void> {
  const checks = urls.slice(0, 7).map((url) => sentinel("check", "--json", "--", url).seconds);
  say("check, start to answer", `median ${percentile(checks, 0.5).toFixed(2)} s`);

  const folder = mkdtempSync(join(tmpdir(), "sentinel-bench-"));
  const saved = (name: string, content: string): string => (
    writeFileSync(join(folder, name), content),
    join(folder, name)
  );
  const scan = (path: string): string[] => ["scan", "--format", "csv", path];
  try {
    time("scan of list.txt", scan(saved("list.txt", urls.join("\n"))), urls.length, "URLs");
    const links = urls.slice(0, MAILBOX_LINKS);
    const mails = mailsOf(links);
    const mailbox = mails.map((mail) => `From news@sender.example Mon Jan  4 09:00:00 2027\n${mail}\n`);
    time("scan of inbox.mbox", scan(saved("inbox.mbox", mailbox.join(""))), links.length, "links");
    for (const count of [SMALL.mails, mails.length]) {
      const maildir = `Maildir-${count}`;
      for (const name of ["cur", "new", "tmp"]) mkdirSync(join(folder, maildir, name), { recursive: true });
      mails.slice(0, count).forEach((mail, number) => saved(join(maildir, "new", `${number}.bench`), mail));
      time("scan of a Maildir", scan(join(folder, maildir)), count, "mails");
    }

    const lines = urls.slice(0, LOG_LINES).map(logLineOf);
    time("scan of access.log", scan(saved("access.log", lines.join(""))), lines.length, "lines");
    await benchFollow(join(folder, "followed.log"), lines);
    for (const count of [SMALL.lines, lines.length]) {
      time("tune of access.log", ["tune", saved("access.log", lines.slice(0, count).join(""))], count, "lines");
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
