import { execSync } from "node:child_process";
import { cpSync, existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "../free-port";
import { ATTACK, expect, HONEST, PHISHING, type Running, test } from "./processes";

const NEXT = "node_modules/next/dist/bin/next";
/** Next.js's telemetry and its check for a newer version both go through `fetch`. This one tells, and sends nothing. */
const SPY =
  "globalThis.fetch = async (url) => { console.log('Called out to', new URL(url.url ?? url).host); throw Error() }";
const env = {
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(SPY)}`,
  NEXT_TELEMETRY_DISABLED: "",
  SENTINEL_BUILD_DIR: "",
};

async function expectWorkingApi(origin: string, running: Running) {
  await expect(async () => expect((await fetch(`${origin}/api/health`)).status, running.output).toBe(200)).toPass();
  const post = (path: string, body: unknown) => fetch(origin + path, { method: "POST", body: JSON.stringify(body) });

  expect(await (await post("/api/classify", { url: PHISHING })).json()).toMatchObject({ verdict: "malicious" });
  const lookup = { threatInfo: { threatEntries: [{ url: PHISHING }] } };
  expect((await (await post("/v4/threatMatches:find?key=private", lookup)).json()).matches).toHaveLength(1);
  expect(await (await fetch(`${origin}/v5/urls:search?key=private&urls=${PHISHING}`)).text()).toContain(PHISHING);
  expect((await fetch(`${origin}/api/health`, { headers: { Origin: "https://other.example" } })).status).toBe(403);
  expect(await (await post("/api/scan", HONEST)).text()).toContain('{"done":true}');
  const headers = { "X-Forwarded-Uri": ATTACK, "x-middleware-prefetch": "1" };
  expect((await fetch(`${origin}/api/gate`, { headers })).status).toBe(403);
  expect(await (await fetch(`${origin}/robots.txt`)).text()).toContain("Disallow");
}

/** Each load of the models has metrics of its own, so counts from several routes show that they share one. */
async function expectOneLoad(origin: string, running: Running) {
  const metrics = await (await fetch(`${origin}/metrics`)).text();
  expect(metrics).toContain('sentinel_gate_decisions_total{decision="block"} 1');
  expect(metrics).toContain('sentinel_request_duration_seconds_count{route="/api/classify",status="200"} 1');
  expect(running.output).not.toMatch(/called out|telemetry|private|does not work/i);
}

/** A checkout that was never built, whose files a test may change. Turbopack follows no symlink to node_modules. */
function copyCheckout(folder: string) {
  const files = execSync("git ls-files -z --cached --others --exclude-standard", { encoding: "utf8" }).split("\0");
  for (const file of files.filter(existsSync)) cpSync(file, join(folder, file));
  (function link(from: string) {
    mkdirSync(join(folder, from));
    for (const entry of readdirSync(from, { withFileTypes: true })) {
      const path = join(from, entry.name);
      if (entry.isDirectory()) link(path);
      else linkSync(path, join(folder, path));
    }
  })("node_modules");
}

test("next start serves the pages and the API, and its rate limit cannot be fooled", async ({ run }) => {
  const port = String(await freePort());
  const settings = { ...env, SENTINEL_BUILD_DIR: process.env.SENTINEL_BUILD_DIR, SENTINEL_RATE_LIMIT: "4" };
  const running = run(process.execPath, [NEXT, "start", "-H", "127.0.0.1", "-p", port], { env: settings });
  const origin = `http://127.0.0.1:${port}`;

  await expectWorkingApi(origin, running);
  expect((await fetch(`${origin}/models`)).status).toBe(200);
  const headers = { "X-Forwarded-For": "192.0.2.1", "X-Sentinel-Client": "192.0.2.1" };
  expect((await fetch(`${origin}/api/classify`, { method: "POST", headers })).status).toBe(429);
  await expectOneLoad(origin, running);
});

test("npm run dev works in a fresh checkout, and reloads pages and endpoints", async ({ run, page }, testInfo) => {
  test.setTimeout(300_000);
  const cwd = testInfo.outputPath();
  copyCheckout(cwd);
  const edit = (file: string, from: string, to: string) =>
    writeFileSync(join(cwd, file), readFileSync(join(cwd, file), "utf8").replace(from, to));
  const PORT = String(await freePort());
  const origin = `http://127.0.0.1:${PORT}`;
  const refused: string[] = [];
  page.on("console", (message) => message.text().includes("Content Security Policy") && refused.push(message.text()));
  // In a group of its own, since npm passes no signal through its shell.
  const running = run("npm", ["run", "dev"], { cwd, env: { ...env, PORT }, detached: true });
  try {
    await expectWorkingApi(origin, running);
    const connected = page.waitForEvent("console", (message) => message.text().includes("[HMR] connected"));
    await Promise.all([page.goto(origin), connected]);
    await page.getByRole("textbox").first().fill(HONEST);

    edit("app/layout.tsx", "</body>", "<p>Freshly written</p></body>");
    edit("lib/api/endpoints/about.ts", '"ok"', '"fresh"');

    await expect(page.getByText("Freshly written")).toBeVisible();
    await expect(page.getByRole("textbox").first()).toHaveValue(HONEST);
    await expect.poll(async () => (await (await fetch(`${origin}/api/health`)).json()).status).toBe("fresh");
    await expectOneLoad(origin, running);
    expect(refused).toEqual([]);
  } finally {
    process.kill(-running.child.pid!);
    await running.closed;
  }
  const written = readdirSync(join(cwd, ".next/dev"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  expect(written.filter((file) => readFileSync(file).includes("key=private"))).toEqual([]);
  rmSync(cwd, { recursive: true, maxRetries: 5 });
});
