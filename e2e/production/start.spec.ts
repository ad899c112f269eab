import { cpSync, existsSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, HONEST, test as base, type Running, whenReady } from "./processes";

const test = base.extend<{ start: (settings: Record<string, string>) => Running }>({
  start: ({ run }, use) => use((settings) => run("npm", ["start"], { env: { PORT: "0", HOST: "", ...settings } })),
});

async function expectRefusal(server: Running, cause: string) {
  expect(await server.closed).toEqual([1, null]);
  expect(server.output).toContain("Threat Sentinel cannot start.");
  expect(server.output).toContain(cause);
}

test("npm start serves on loopback without building again, and stops on SIGTERM", async ({ start }) => {
  const server = await whenReady(start({ NODE_ENV: "production" }));
  expect(server.origin).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await fetch(server.origin)).status).toBe(200);

  server.child.kill("SIGTERM");
  await server.closed;

  await expect(fetch(`${server.origin}/api/health`)).rejects.toThrow();
  expect(server.output).not.toContain("production build");
});

for (const [fault, file, damage] of [
  ["missing", "tokenizer.json", rmSync],
  ["damaged", "model.onnx", (path: string) => truncateSync(path, 100)],
] as const) {
  test(`a ${fault} ${file} stops the start, and is named`, async ({ start, folder }) => {
    cpSync("models/request", folder, { recursive: true });
    damage(join(folder, file));
    await expectRefusal(start({ SENTINEL_REQUEST_MODEL: folder }), join(folder, file));
  });
}

test("a policy file that is not there stops the start, and is named", async ({ start, folder }) => {
  const policy = join(folder, "policy.json");
  await expectRefusal(start({ SENTINEL_POLICY: policy }), policy);
});

test("a changed policy reaches every worker, and a broken one is reported once", async ({ start, folder }) => {
  const policy = join(folder, "policy.json");
  writeFileSync(policy, "{}");
  const server = await whenReady(start({ SENTINEL_POLICY: policy }));
  const verdicts = async (count: number) => {
    const { results } = await (await server.post("/api/classify/batch", { items: Array(count).fill(HONEST) })).json();
    return [...new Set(results.map(({ verdict }) => verdict))];
  };

  writeFileSync(policy, '{"block": ["wikipedia.org"]}');
  await expect.poll(() => Promise.all([verdicts(1), verdicts(1000)])).toEqual([["malicious"], ["malicious"]]);
  writeFileSync(policy, "{");
  await expect.poll(() => server.output.match(/"level":"warn".*previous policy stays/g)).toHaveLength(1);
  expect(await verdicts(1000)).toEqual(["malicious"]);
});

test("a bad setting or a port in use stops the start, and is named", async ({ start, baseURL }) => {
  await expectRefusal(start({ SENTINEL_RATE_LIMIT: "fast" }), "SENTINEL_RATE_LIMIT must be a whole number");
  await expectRefusal(start({ PORT: new URL(baseURL!).port }), "address already in use");
});

test("without a GPU, auto runs on the CPU and cuda is refused", async ({ start }) => {
  test.skip(existsSync("/dev/nvidiactl"), "this machine has a GPU");
  const server = await whenReady(start({ SENTINEL_DEVICE: "auto" }));
  expect(await (await fetch(`${server.origin}/api/health`)).json()).toMatchObject({ device: "cpu" });
  await expectRefusal(start({ SENTINEL_DEVICE: "cuda" }), "ONNX Runtime cannot use CUDA here");
});
