import { once } from "node:events";
import { utimesSync, writeFileSync } from "node:fs";
import { createServer, get, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { ATTACK, expect, manyUrls, type Server, test as base } from "./processes";
import { startProxy } from "./proxies";

/** It reads as an attack, so a gate that judged its own key would block everyone. */
const KEY = "s3cret+'or'1'='1'/../../etc/passwd";
const SQL = "1' UNION SELECT password FROM users--";
const BROWSER = {
  "User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
  Accept: "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
  Host: "shop.example",
  Origin: "https://other.example",
  Cookie: "session=s3cret; theme=dark",
};

/** Unlike `fetch`, this sends a path and its headers as they are. */
async function visit(port: number | string, path: string, headers = {}): Promise<IncomingMessage> {
  const [reply] = await once(get({ host: "127.0.0.1", port, path, headers, agent: false }), "response");
  return reply.resume();
}

const test = base.extend<{ site: { port: number; seen: IncomingMessage[] } }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const seen: IncomingMessage[] = [];
    const server = createServer(
      (request, reply) => void (seen.push(request), request.resume().on("end", () => reply.end())),
    ).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use({ port: (server.address() as AddressInfo).port, seen });
    server.close();
  },
});

const addresses = (server: Server, sitePort: number) => ({
  "127.0.0.1:3000": new URL(server.origin).host,
  "127.0.0.1:8000": `127.0.0.1:${sitePort}`,
  YOUR_KEY: KEY,
});

/** Headers by which a visitor might show the gate something else, or have Next.js answer in its place. */
const DECOYS = [
  { "X-Forwarded-Uri": "/", "X-Original-URI": "/", "X-Original-URL": "/" },
  { "x-middleware-prefetch": "1" },
  { RSC: "1", "Next-Router-Prefetch": "1", "x-nextjs-data": "1" },
  { Connection: "Upgrade", Upgrade: "websocket" },
  { Authorization: "Bearer the-sites-own", "X-Sentinel-Key": "made-up" },
  BROWSER,
];

for (const [program, file, whenDown] of [
  ["nginx", "nginx-gate.conf", 500],
  ["caddy", "Caddyfile", 502],
  ["traefik", "traefik-gate.yaml", 500],
] as const) {
  test(`${program} blocks attacks, passes the rest, and shuts when the gate is down`, async ({
    folder,
    run,
    serve,
    site,
  }) => {
    const env = { SENTINEL_API_KEY: KEY };
    const server = await serve({ ...env, SENTINEL_RATE_LIMIT: "1", SENTINEL_LOG_URLS: "true" });
    const proxy = await startProxy({ folder, run }, program, file, addresses(server, site.port), env);
    const { port } = proxy;
    // Traefik opens its port before it has read the file.
    await expect.poll(async () => (await visit(port, "/")).statusCode).toBe(200);

    for (const headers of [{}, ...DECOYS]) {
      const statuses = [await visit(port, ATTACK, headers), await visit(port, "/shop?q=red+shoes", headers)];
      expect([headers, ...statuses.map((reply) => reply.statusCode)]).toEqual([headers, 403, 200]);
    }
    expect((await visit(port, ATTACK, { Connection: "X-Forwarded-Uri" })).statusCode).toBeGreaterThanOrEqual(400);
    for (const headers of [{ "User-Agent": SQL }, { Cookie: `session=s3cret; id=${SQL}` }, { Authorization: SQL }]) {
      expect([headers, (await visit(port, "/attacked", headers)).statusCode]).toEqual([headers, 403]);
    }
    const refusal = await (await fetch(`http://127.0.0.1:${port}/reset/Zk29xQ7f?${ATTACK.split("?")[1]}`)).text();
    const upload = await fetch(`http://127.0.0.1:${port}/`, { method: "POST", body: Buffer.alloc(2e6) });
    expect(upload.status).toBe(200);
    await visit(port, "/about", {
      Authorization: "Bearer the-sites-own",
      "X-Sentinel-Score": "made up",
      "X-Sentinel-Kind": "made up",
    });
    expect(site.seen.at(-1)!.headers).toMatchObject({
      "x-sentinel-score": expect.stringMatching(/^0\.\d{4}$/),
      "x-sentinel-kind": "none",
      authorization: "Bearer the-sites-own",
    });
    expect(JSON.stringify(site.seen.at(-1)!.headers)).not.toContain("s3cret");

    server.child.kill();
    await server.closed;
    expect((await visit(port, "/down", BROWSER)).statusCode).toBe(whenDown);
    proxy.child.kill();
    await proxy.closed;
    const [, reference] = /reference: (\w+)/.exec(refusal)!;
    expect(JSON.parse(server.output.split("\n").find((line) => line.includes(reference))!)).toMatchObject({
      decision: "block",
      client: "127.0.0.1",
      host: "site.example",
      route: "/reset/*",
      attacks: [{ location: "query", parameter: "id", kind: "sqli" }],
    });
    expect(server.output).toMatch(/"attack":".*cookie.*id/);
    expect(server.output + proxy.output).not.toMatch(/s3cret|the-sites-own/);
    expect(new Set(site.seen.map(({ url }) => url))).toEqual(new Set(["/", "/shop?q=red+shoes", "/about"]));
  });
}

test("nginx can be told to stay open when the gate is down", async ({ folder, run, serve, site }) => {
  const server = await serve();
  const open = { ...addresses(server, site.port), "# error_page": "error_page" };
  const { port } = await startProxy({ folder, run }, "nginx", "nginx-gate.conf", open);
  expect((await visit(port, ATTACK)).statusCode).toBe(403);

  server.child.kill();
  await server.closed;
  expect((await visit(port, ATTACK)).statusCode).toBe(200);
});

/** About 8 KB of distinct text, which normalising makes longer still. */
function costlyUri(seed: number) {
  const pieces = Array.from({ length: 650 }, (_, index) => `\ufdfa${"'(;|*)$!"[(index * seed + index ** 2) % 7]}`);
  return `${ATTACK}&q=/*${seed}*/${encodeURI(pieces.map((piece, index) => piece + ((index % 26) + 10).toString(36)).join(""))}`;
}

for (const mode of ["block", "watch"]) {
  test(`a flood of costly URIs shuts out no honest visitor in ${mode} mode`, async ({ folder, run, serve, site }) => {
    const server = await serve({ SENTINEL_GATE_MODE: mode });
    const open = { ...addresses(server, site.port), "# error_page": "error_page" };
    const { port } = await startProxy({ folder, run }, "nginx", "nginx-gate.conf", open);
    let isFlooding = true;
    const flooded: number[] = [];
    const flood = Array.from({ length: 60 }, async (_, seed) => {
      while (isFlooding) flooded.push((await visit(port, costlyUri(seed))).statusCode!);
    });
    await expect.poll(() => flooded.length, { intervals: [20] }).toBeGreaterThan(0);

    const [honest, attacks] = [new Set(), new Set()];
    for (let count = 0; count < 10; count++) {
      const replies = await Promise.all([visit(port, `/shop?page=${count}`, BROWSER), visit(port, ATTACK)]);
      [honest, attacks].forEach((statuses, index) => statuses.add(replies[index].statusCode));
    }
    isFlooding = false;
    await Promise.all(flood);

    expect([...honest, ...attacks]).toEqual([200, mode === "block" ? 403 : 200]);
    // What is shed gets nginx's 500. It is never taken for an outage, and let through.
    const expected = mode === "block" ? [403, 500] : [200];
    expect(flooded.filter((status) => !expected.includes(status))).toEqual([]);
  });
}

test("an attack is found behind any number of headers, and a copy of the URI keeps its exemption", async ({
  serve,
  folder,
}) => {
  const policy = join(folder, "policy.json");
  writeFileSync(policy, '{"exempt": [{"parameter": "id"}]}');
  const { port } = new URL((await serve({ SENTINEL_POLICY: policy, SENTINEL_API_KEY: KEY })).origin);
  const ask = async (headers: object) =>
    (await visit(port, "/api/gate", { "X-Forwarded-Uri": ATTACK, Authorization: `Bearer ${KEY}`, ...headers }))
      .statusCode;
  const padding = Object.fromEntries(Array.from({ length: 2500 }, (_, index) => [`x-${index}`, "1"]));

  expect(await ask({ "X-Original-URL": `https://shop.example${ATTACK}` })).toBe(204);
  expect([await ask(padding), await ask({ ...padding, Referer: SQL })]).toEqual([204, 403]);
});

test("each host has its mode and exemptions, which change while it runs and which no visitor picks", async ({
  serve,
  folder,
}) => {
  const policy = join(folder, "policy.json");
  const exempt = [{ host: "db.example", parameter: "id" }];
  writeFileSync(policy, JSON.stringify({ modes: { "lab.example": "watch" }, exempt }));
  const server = await serve({ SENTINEL_POLICY: policy });
  async function decide(site: string, claimed = "shop.example") {
    const headers = { "X-Forwarded-Uri": ATTACK, Host: claimed, "X-Forwarded-Host": claimed };
    return (await visit(new URL(server.origin).port, `/api/gate${site}`, headers)).headers["x-sentinel-decision"];
  }

  const sites = ["/lab.example", "/DB.example", "/shop.example", ""];
  expect(await Promise.all(sites.map((site) => decide(site)))).toEqual(["would-block", "pass", "block", "block"]);
  expect([await decide("", "lab.example"), await decide("/shop.example", "db.example")]).toEqual(["block", "block"]);
  writeFileSync(policy, JSON.stringify({ modes: { "lab.example": "block" }, exempt }));
  await expect.poll(() => decide("/lab.example")).toBe("block");
  expect(server.output).not.toMatch(/UNION|db\.example/i);
});

test("health and the metrics tell each feed's size, age and fault", async ({ serve, folder }) => {
  const [policy, feed] = ["policy.json", "feed.txt"].map((name) => join(folder, name));
  writeFileSync(feed, "a.example\nb.example\n");
  utimesSync(feed, Date.now() / 1000 - 3600, Date.now() / 1000 - 3600);
  writeFileSync(policy, '{"blockFeeds": ["feed.txt"]}');
  const server = await serve({ SENTINEL_POLICY: policy });
  const health = async () => (await fetch(`${server.origin}/api/health`)).json();
  const metric = (name: string) => server.metric(`sentinel_feed_${name}{feed="feed.txt",list="block"}`);
  expect(await health()).toMatchObject({ status: "ok", feeds: [{ name: "feed.txt", entries: 2 }] });

  writeFileSync(feed, "\n");
  const error = expect.stringContaining("feed.txt is empty");
  await expect.poll(health).toMatchObject({ status: "degraded", feeds: [{ entries: 2, error }] });
  expect([await metric("entries"), await metric("failed")]).toEqual([2, 1]);
  expect(await metric("age_seconds")).toBeGreaterThanOrEqual(3600);
  writeFileSync(policy, "{");
  await expect.poll(() => server.metric("sentinel_policy_reload_failed")).toBe(1);
});

test("judges a URI as the site will read it", async ({ baseURL }) => {
  const ask = async (uri: string) => {
    const { statusCode, headers } = await visit(new URL(baseURL!).port, "/api/gate", { "X-Forwarded-Uri": uri });
    return [statusCode, headers["x-sentinel-kind"]];
  };
  const asRawBytes = (text: string) => Buffer.from(text).toString("latin1");

  expect(await ask(ATTACK)).toEqual([403, "sqli"]);
  expect(await ask(`https://shop.example${ATTACK}`)).toEqual([403, "sqli"]);
  expect(await ask(`/?pad=${"a".repeat(20_000)}&${ATTACK.split("?")[1]}`)).toEqual([403, "sqli"]);
  expect(await ask(asRawBytes("/?q=＜script＞alert(1)＜/script＞"))).toEqual([403, "xss"]);
  expect(await ask(asRawBytes("/wiki/Überblick?q=größe"))).toEqual([204, "none"]);
  // Neither the site's own name nor a path's first segment is judged as a link.
  expect(await ask("https://paypal.com.account-verify.example/about")).toEqual([204, "none"]);
  expect(await ask("//paypa1.example/about")).toEqual([204, "none"]);
  // Too long to judge is not harmless.
  expect(await ask(`/${"a".repeat(40_000)}`)).toEqual([403, "none"]);
});

test("a full queue refuses visitors, but not in watch mode", async ({ serve }) => {
  const uri = `/?q=${manyUrls(150).join("+")}`;
  for (const [mode, expected] of [
    ["block", [204, 503]],
    ["watch", [204]],
  ] as const) {
    const { origin } = await serve({ SENTINEL_GATE_MODE: mode, SENTINEL_QUEUE_SIZE: "1", SENTINEL_BLOCK_FROM: "1" });
    const calls = Array.from({ length: 40 }, () =>
      fetch(`${origin}/api/gate`, { headers: { "X-Forwarded-Uri": uri } }),
    );
    expect(new Set((await Promise.all(calls)).map(({ status }) => status))).toEqual(new Set(expected));
  }
});

test("watch mode blocks nothing and counts, and only the configured header is read", async ({ serve }) => {
  const server = await serve({ SENTINEL_GATE_MODE: "watch", SENTINEL_GATE_HEADER: "X-Original-URI" });
  const ask = (headers: Record<string, string>) => fetch(`${server.origin}/api/gate`, { headers });

  const watched = await ask({ "X-Original-URI": ATTACK, "X-Forwarded-Uri": "/" });
  expect([watched.status, watched.headers.get("X-Sentinel-Decision")]).toEqual([204, "would-block"]);
  expect(Number(watched.headers.get("X-Sentinel-Score"))).toBeGreaterThan(0.8);
  await ask({ "X-Original-URI": "/", "X-Forwarded-Uri": ATTACK });
  expect((await (await ask({ "X-Forwarded-Uri": "/" })).json()).error.code).toBe("missing-uri");

  expect((await ask({ "X-Original-URI": "/", Cookie: "a".repeat(500_000) })).status).toBe(204);

  const counts = ["pass", "would-block", "block"].map((each) =>
    server.metric(`sentinel_gate_decisions_total{decision="${each}"}`),
  );
  expect(await Promise.all(counts)).toEqual([1, 2, 0]);
});

test("an attack is seen in any repeat of a header, whatever the header is called", async ({ baseURL }) => {
  const ask = async (...headers: string[]) =>
    (await visit(new URL(baseURL!).port, "/api/gate", ["Host", "localhost", "X-Forwarded-Uri", "/", ...headers]))
      .statusCode;
  for (const name of ["User-Agent", "Cookie", "constructor"]) {
    expect([await ask(name, "a=b", name, "c=d"), await ask(name, "a=b", name, `c=${SQL}`)], name).toEqual([204, 403]);
  }
  // That name is an attack itself, and no fault of the server's.
  expect(await ask("__proto__", "a=b", "__proto__", "c=d")).toBe(403);
});
