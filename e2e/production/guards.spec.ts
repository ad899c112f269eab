import { expectAccessible } from "../fixtures";
import { expect, HONEST, type Server, test } from "./processes";

const KEY = "s3cret+key";
const LOOKUP = "/v4/threatMatches:find";
const BODY = { url: HONEST, items: [HONEST], threatInfo: { threatEntries: [{ url: HONEST }] } };

test("with a key, every route that scores needs it", async ({ serve }) => {
  const server = await serve({ SENTINEL_API_KEY: KEY });
  const status = async (path: string, headers = {}) => {
    const reply = await server.post(path, BODY, { "X-Forwarded-Uri": "/", ...headers });
    return (await reply.text(), reply.status);
  };

  for (const path of [
    "/api/classify",
    "/api/classify/batch",
    "/api/classify/message",
    "/api/scan",
    "/api/gate",
    LOOKUP,
  ]) {
    const offers = [undefined, "Bearer", "Bearer wrong", `Bearer ${KEY}x`, `Basic ${KEY}`, `bearer ${KEY}`];
    const statuses = await Promise.all(offers.map((offer) => status(path, offer && { Authorization: offer })));
    // Google has another status for a call without a key.
    const missing = path === LOOKUP ? 403 : 401;
    const passed = { "/api/gate": 204, "/api/classify/message": 400 }[path] ?? 200;
    expect([path, ...statuses]).toEqual([path, missing, missing, 401, 401, missing, passed]);
  }
  for (const [path, expected] of [
    [`${LOOKUP}?key=${KEY}`, 200],
    [`${LOOKUP}?key=${encodeURIComponent(KEY)}`, 200],
    [`${LOOKUP}?key=wrong`, 400],
    [`/api/classify?key=${KEY}`, 401],
  ] as const) {
    expect([path, await status(path)]).toEqual([path, expected]);
  }
  const open = ["/metrics", "/api/health", "/api/openapi.json"].map(
    async (path) => (await fetch(server.origin + path)).status,
  );
  expect(await Promise.all(open)).toEqual([401, 200, 200]);
  expect(server.output).not.toContain("s3cret");
});

test("the page asks for the key, and keeps it for the tab", async ({ serve, page }) => {
  const server = await serve({ SENTINEL_API_KEY: KEY });
  const reply = await page.goto(server.origin);
  expect(await reply!.text()).not.toContain("s3cret");
  const field = page.getByLabel("This server needs an API key");
  await expect(field).toBeVisible();
  const check = async () => {
    await page.getByRole("textbox", { name: "URL" }).fill(HONEST);
    await page.keyboard.press("Enter");
  };
  await check();
  await expect(page.getByText("Enter it at the top of the page")).toBeVisible();

  await field.fill("wrong");
  await field.press("Enter");
  await expect(page.getByText("That is not this server's key.")).toBeVisible();
  await expectAccessible(page);
  await field.fill(` ${KEY} `);
  await field.press("Enter");
  await expect(field).toBeHidden();
  await expect(page.getByRole("heading", { name: "No threat found" })).toBeVisible();

  await page.reload();
  await check();
  await expect(page.getByRole("heading", { name: "No threat found" })).toBeVisible();
  await page.getByRole("link", { name: "Bulk" }).click();
  await expect(page.getByRole("button", { name: "Scan text" })).toBeVisible();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(HONEST) });
  await expect(page.getByText("wikipedia").first()).toBeVisible();
  await expect(field).toBeHidden();
});

async function statusesFrom(server: Server, forwardedFor: string[]): Promise<number[]> {
  const statuses = [];
  for (const address of forwardedFor) {
    const headers = { "X-Forwarded-For": address, "X-Sentinel-Client": address };
    statuses.push((await server.post("/api/classify", BODY, headers)).status);
  }
  return statuses;
}

test("the rate limit ignores a forwarded address by default", async ({ serve }) => {
  const server = await serve({ SENTINEL_RATE_LIMIT: "2" });
  expect(await statusesFrom(server, ["192.0.2.1", "192.0.2.2", "192.0.2.3"])).toEqual([200, 200, 429]);

  const refusal = await server.post("/api/classify/batch", BODY);
  expect((await refusal.json()).error.code).toBe("rate-limited");
  expect(Number(refusal.headers.get("Retry-After"))).toBeGreaterThan(0);
  expect((await fetch(`${server.origin}/api/health`)).status).toBe(200);
});

test("behind a trusted proxy, it counts the address that the proxy saw", async ({ serve }) => {
  const server = await serve({ SENTINEL_RATE_LIMIT: "1", SENTINEL_TRUSTED_PROXIES: "127.0.0.1, 10.0.0.0/8" });
  const calls = {
    "192.0.2.1": 200,
    "192.0.2.2": 200,
    "198.51.100.7, 192.0.2.1": 429,
    "192.0.2.2, 10.1.2.3": 429,
    "192.0.2.2:51234": 429,
    "::ffff:192.0.2.1": 429,
    "2001:db8:0:1::1": 200,
    "[2001:db8:0:1::2]:443": 429,
    "2001:db8:0:2::1": 200,
  };
  expect(await statusesFrom(server, Object.keys(calls))).toEqual(Object.values(calls));
});

test("every page has a strict Content-Security-Policy, and sends no referrer", async ({ request }) => {
  for (const path of ["/", "/bulk", "/models", "/api-docs", "/nowhere"]) {
    const headers = (await request.get(path)).headers();
    expect(headers["referrer-policy"]).toBe("no-referrer");
    expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'nonce-/);
    expect(headers["content-security-policy"]).not.toMatch(/unsafe|\*|https?:/);
  }
});
