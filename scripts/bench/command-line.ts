import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DIST } from "../../lib/package-root";
import { percentile, say, whole } from "./report";
import { mailsOf } from "./samples";

const MAILBOX_LINKS = 30_000;
/** Has the command tell its processor time, in all its threads, as it ends. */
const TELL_TIME = `data:text/javascript,import{writeSync}from"node:fs";import{isMainThread}from"node:worker_threads";
  if(isMainThread)process.on("exit",()=>writeSync(3,JSON.stringify(process.cpuUsage())))`;

function sentinel(...args: string[]): { seconds: number; cpuSeconds: number } {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--import", TELL_TIME, join(DIST, "sentinel.js"), ...args], {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  if (status === null || /^sentinel:/m.test(String(output[2]))) throw new Error(`sentinel failed: ${output[2]}`);
  const { user, system } = JSON.parse(String(output[3])) as NodeJS.CpuUsage;
  return { seconds: (performance.now() - started) / 1000, cpuSeconds: (user + system) / 1e6 };
}

/** Each figure is of a whole run, its start included. */
export function benchCommandLine(urls: string[]): void {
  const checks = urls.slice(0, 7).map((url) => sentinel("check", "--json", "--", url).seconds);
  say("check, start to answer", `median ${percentile(checks, 0.5).toFixed(2)} s`);

  const folder = mkdtempSync(join(tmpdir(), "sentinel-bench-"));
  function scan(name: string, content: string, count: number, unit: string): void {
    writeFileSync(join(folder, name), content);
    const { seconds, cpuSeconds } = sentinel("scan", "--format", "csv", join(folder, name));
    say(
      `scan of ${name}`,
      `${whole(count / seconds)} ${unit}/s, ${whole(count / cpuSeconds)} a CPU second, over ${whole(count)}`,
    );
  }
  try {
    scan("list.txt", urls.join("\n"), urls.length, "URLs");
    const links = urls.slice(0, MAILBOX_LINKS);
    const mailbox = mailsOf(links).map((mail) => `From news@sender.example Mon Jan  4 09:00:00 2027\n${mail}\n`);
    scan("inbox.mbox", mailbox.join(""), links.length, "links");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
