import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { freePort } from "../free-port";
import { BATCH, expect, HONEST, manyUrls, test } from "./processes";
import { startProxy } from "./proxies";

for (const signal of ["SIGTERM", "SIGKILL"] as const) {
  test(`no call fails when one of two replicas behind nginx gets ${signal}`, async ({ serve, folder, run }) => {
    const [first, second] = await Promise.all([serve(), serve()]);
    const hosts = { "127.0.0.1:3001": new URL(first.origin).host, "127.0.0.1:3002": new URL(second.origin).host };
    const { port } = await startProxy({ folder, run }, "nginx", "nginx-replicas.conf", hosts);
    const answered: number[] = [];
    let isLoading = true;
    async function client(size: number) {
      while (isLoading) {
        const body = JSON.stringify({ items: manyUrls(size) });
        const reply = await fetch(`http://127.0.0.1:${port}${BATCH}`, { method: "POST", body });
        expect((await reply.json()).results).toHaveLength(size);
        answered.push(reply.status);
      }
    }
    const clients = Promise.all([1, 1, 1, 1, 5, 5, 20, 20].map(client));
    await expect.poll(() => first.output.split("Answered").length, { intervals: [20] }).toBeGreaterThan(50);

    first.child.kill(signal);
    await first.closed;
    const before = answered.length;
    await expect.poll(() => answered.length, { intervals: [20] }).toBeGreaterThan(before + 100);
    isLoading = false;

    await clients;
    expect(new Set(answered)).toEqual(new Set([200]));
  });
}

test("nginx logs neither a key nor a URL from a query when no replica answers", async ({ folder, run }) => {
  const closed = `127.0.0.1:${await freePort()}`;
  const hosts = { "127.0.0.1:3001": closed, "127.0.0.1:3002": closed };
  const proxy = await startProxy({ folder, run }, "nginx", "nginx-replicas.conf", hosts);
  for (const path of ["/v5/urls:search", "/v1/uris%3Asearch", "/v4/threatMatches:find", "/api/gate"]) {
    expect((await fetch(`http://127.0.0.1:${proxy.port}${path}?key=private&urls=private.example`)).status).toBe(502);
  }
  await fetch(`http://127.0.0.1:${proxy.port}/api/health`);

  await expect.poll(() => proxy.output).toContain("/api/health");
  expect(proxy.output).not.toContain("private");
});

const CALLS = {
  "a verdict": ["/api/classify", { url: HONEST }, { verdict: "benign" }],
  "a batch": [BATCH, { items: manyUrls(50) }, { results: manyUrls(50).map((url) => ({ url })) }],
  "a refusal": ["/v4/threatMatches:find", {}, { error: { status: "INVALID_ARGUMENT" } }],
} as const;

// A proxy can try another replica only while it has passed on nothing of the reply.
for (const [name, [path, body, answer]] of Object.entries(CALLS)) {
  test(`${name} arrives whole from a replica that is killed as it begins to reply`, async ({ serve, folder }) => {
    const killer = join(folder, "killer.mjs");
    writeFileSync(
      killer,
      `import { subscribe } from "node:diagnostics_channel";
       subscribe("http.server.request.start", ({ socket }) => {
         for (const name of ["_write", "_writev"]) {
           const write = socket[name].bind(socket);
           socket[name] = (...args) => (write(...args), process.kill(process.pid, "SIGKILL"));
         }
       });`,
    );
    const server = await serve({ NODE_OPTIONS: `--import=${pathToFileURL(killer)}` });

    expect(await (await server.post(path, body)).json()).toMatchObject(answer);
    expect(await server.closed).toEqual([null, "SIGKILL"]);
  });
}
