import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test as base } from "@playwright/test";

/** Runs a second `npm start`, on a port that the system picks. */
function start(settings: Record<string, string>) {
  const npm = spawn("npm", ["start"], { env: { ...process.env, PORT: "0", HOST: "", ...settings } });
  const server = { npm, output: "", closed: once(npm, "close") };
  for (const stream of [npm.stdout, npm.stderr]) stream.on("data", (chunk) => (server.output += chunk));
  return server;
}

const test = base.extend<{ start: typeof start }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  start: async ({}, use) => {
    let server: ReturnType<typeof start> | undefined;
    await use((settings) => (server = start(settings)));
    server?.npm.kill();
  },
});

test("serves on loopback without building again, logs no URL, and stops on SIGTERM", async ({ start, request }) => {
  const server = start({ NODE_ENV: "production" });
  await expect.poll(() => server.output).toMatch(/http:\/\/127\.0\.0\.1:\d+/);
  const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(server.output)!;
  await expect(await request.post(`${address}/api/classify`, { data: { url: "private.example/token" } })).toBeOK();
  await expect(await request.get(address)).toBeOK();

  server.npm.kill("SIGTERM");
  await server.closed;

  await expect(request.get(`${address}/api/health`)).rejects.toThrow();
  expect(server.output.match(/Loaded /g)).toHaveLength(1);
  expect(server.output).not.toMatch(/private\.example|production build|0\.0\.0\.0/);
});

for (const [fault, file, damage] of [
  ["missing", "tokenizer.json", rmSync],
  ["damaged", "model.onnx", (path: string) => truncateSync(path, 100)],
] as const) {
  test(`a ${fault} ${file} stops the start, and is named`, async ({ start }, testInfo) => {
    const bundle = testInfo.outputPath("bundle");
    cpSync("models/request", bundle, { recursive: true });
    damage(join(bundle, file));

    const server = start({ SENTINEL_REQUEST_MODEL: bundle });

    expect(await server.closed).toEqual([1, null]);
    expect(server.output).toContain(join(bundle, file));
  });
}

test("a policy file that is not there stops the start, and is named", async ({ start }, testInfo) => {
  const policy = testInfo.outputPath("policy.json");
  const server = start({ SENTINEL_POLICY: policy });

  expect(await server.closed).toEqual([1, null]);
  expect(server.output).toContain(policy);
});
