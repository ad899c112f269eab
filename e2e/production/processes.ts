import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { findProgram } from "../find-program";

export const BATCH = "/api/classify/batch";
export const ATTACK = "/items?id=1%27%20UNION%20SELECT%20password%20FROM%20users--";
export const PHISHING = "http://paypal.com.account-verify.example/signin";
export const HONEST = "https://en.wikipedia.org/wiki/Owl";

/** Playwright's own server has built it, so this skips the check for changed sources that `npm start` makes. */
export const SERVE = ["-e", 'import("./dist/serve.js").then(({ serve }) => serve())'];

type Settings = Record<string, string>;

export function launch(command: string, args: string[], options: Omit<SpawnOptions, "env"> & { env?: Settings } = {}) {
  const child = spawn(command, args, { ...options, env: { ...process.env, ...options.env } });
  const running = { child, output: "", closed: once(child, "close") };
  for (const stream of [child.stdout!, child.stderr!]) stream.on("data", (chunk) => (running.output += chunk));
  return running;
}

export type Running = ReturnType<typeof launch>;

export async function stopAll(all: Running[]): Promise<void> {
  // A test may have failed while it held one still.
  for (const { child } of all) for (const signal of ["SIGTERM", "SIGCONT"] as const) child.kill(signal);
  await Promise.all(all.map(({ closed }) => closed));
}

/** Waits for the server's first line, and adds ways to call it. */
export async function whenReady(running: Running) {
  await expect.poll(() => running.output, { intervals: [50] }).toMatch(/Ready on http|cannot start/);
  expect(running.output).not.toContain("cannot start");
  const origin = /Ready on (http:[^"]+)/.exec(running.output)![1];
  return Object.assign(running, {
    origin,
    post: (path: string, body: unknown, headers: Settings = {}) =>
      fetch(origin + path, { method: "POST", body: JSON.stringify(body), headers }),
    async metric(series: string) {
      const lines = (await (await fetch(`${origin}/metrics`)).text()).split("\n");
      return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length) ?? 0);
    },
  });
}

export type Server = Awaited<ReturnType<typeof whenReady>>;

/** Whatever a test starts through these is stopped, and its folder removed, when it ends. */
export const test = base.extend<{
  folder: string;
  run: typeof launch;
  serve: (settings?: Settings) => Promise<Server>;
}>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "sentinel-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Asked for, so that it outlives the processes in it.
  run: async ({ folder }, use) => {
    const all: Running[] = [];
    await use((...args) => all[all.push(launch(...args)) - 1]);
    await stopAll(all);
  },
  serve: ({ run }, use) =>
    use((settings) => whenReady(run(process.execPath, SERVE, { env: { PORT: "0", HOST: "", ...settings } }))),
});

/** The program's path. Without it the test is skipped, which scripts/setup-programs.ts does not allow in CI. */
export function need(name: string): string {
  const path = findProgram(name);
  test.skip(!path, `${name} is not installed`);
  return path!;
}

/** The processes that one of a test's own has started. */
export function childrenOf({ child }: Running): number[] {
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => {
      try {
        return pid > 0 && readFileSync(`/proc/${pid}/status`, "utf8").includes(`\nPPid:\t${child.pid}\n`);
      } catch {
        return false;
      }
    });
}

/** Distinct URLs, enough of which keep the workers busy. */
export function manyUrls(count: number, name = "site"): string[] {
  return Array.from({ length: count }, (_, index) => `https://${name}-${index}.example/${index.toString(36)}/page`);
}

export { expect };
