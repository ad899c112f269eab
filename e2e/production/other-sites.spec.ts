import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, HONEST, test } from "./processes";

/** Unlike `fetch`, this can send any Host. */
async function statusOf(origin: string, path: string, headers: Record<string, string>) {
  const [reply] = await once(request(origin + path, { headers, agent: false }).end(), "response");
  return reply.resume().statusCode;
}

test("on loopback, a foreign Host or Origin gets 403, except at the gate", async ({ baseURL }) => {
  const { host } = new URL(baseURL!);
  for (const [headers, status] of [
    [{ Host: "rebound.example:3000" }, 403],
    [{ Host: "localhost.rebound.example" }, 403],
    [{ Origin: "https://other.example" }, 403],
    [{ Origin: "http://127.0.0.1:1" }, 403],
    [{ Origin: "null" }, 403],
    [{ "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image" }, 403],
    [{ "Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe" }, 403],
    [{ "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document" }, 200],
    [{ Origin: `http://${host}` }, 200],
    [{ Origin: "https://behind-a-proxy.example", "Sec-Fetch-Site": "same-origin" }, 200],
    [{ Host: "LocalHost:3000" }, 200],
    [{ Host: "[::1]:3000" }, 200],
    [{ Host: "[::1]" }, 200],
  ] as const) {
    const statuses = ["/api/health", `/v5/urls:search?urls=${HONEST}`, "/", "/api/gate"].map((path) =>
      statusOf(baseURL!, path, { ...headers, "X-Forwarded-Uri": "/" }),
    );
    expect([headers, ...(await Promise.all(statuses))]).toEqual([headers, status, status, status, 204]);
  }
});

test("a key or a trusted proxy lifts the check of Host, and not that of Origin", async ({ serve }) => {
  const servers = await Promise.all([
    serve({ SENTINEL_API_KEY: "k" }),
    serve({ SENTINEL_TRUSTED_PROXIES: "loopback" }),
  ]);
  for (const { origin } of servers) {
    expect(await statusOf(origin, "/api/health", { Host: "sentinel.example" })).toBe(200);
    expect(await statusOf(origin, "/api/health", { Origin: "https://other.example" })).toBe(403);
  }
});

test("in a browser, only a page that the operator named can call", async ({ serve, page }) => {
  const site = createServer((_, reply) => reply.end("Another site")).listen(0, "127.0.0.1");
  await once(site, "listening");
  const { port } = site.address() as AddressInfo;
  const server = await serve({ SENTINEL_ALLOWED_ORIGINS: `http://localhost:${port},sentinel.internal` });
  const call = (init: RequestInit) =>
    page.evaluate(async ([url, init]) => (await fetch(url, { method: "POST", body: '{"url": "/"}', ...init })).text(), [
      `${server.origin}/api/classify`,
      init,
    ] as const);

  await page.goto(`http://127.0.0.1:${port}`);
  await call({ mode: "no-cors" });
  await page.goto(`http://localhost:${port}`);
  expect(await call({ headers: { "Content-Type": "application/json", Authorization: "Bearer k" } })).toContain(
    "benign",
  );
  site.close();

  const count = (status: number) => `sentinel_request_duration_seconds_count{route="/api/classify",status="${status}"}`;
  expect([await server.metric(count(403)), await server.metric(count(200))]).toEqual([1, 1]);
  expect(await statusOf(server.origin, "/api/health", { Host: "sentinel.internal:3000" })).toBe(200);
});
