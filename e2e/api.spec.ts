import { request as httpRequest } from "node:http";
import { json } from "node:stream/consumers";
import { type APIResponse, expect, test } from "@playwright/test";
import { pdf, pdfLink, qrPicture } from "../lib/readers/document/test-documents";
import { eml } from "../lib/readers/test-files";

const KIB = 1024;
const MIB = 1024 * KIB;
const ATTACK = "/items?page=2&id=1%27%20UNION%20SELECT%20password%20FROM%20users--";

async function expectError(reply: APIResponse, status: number, code: string) {
  expect([reply.status(), await reply.json()]).toEqual([status, { error: { code, message: expect.any(String) } }]);
}

test("health names the models that results carry", async ({ request }) => {
  const { status, models } = await (await request.get("/api/health")).json();
  const result = await (await request.post("/api/classify", { data: { url: "example.com" } })).json();

  expect(status).toBe("ok");
  for (const detector of ["link", "request"]) {
    expect(models[detector]).toEqual({
      name: expect.any(String),
      version: result.models[detector],
      trainedAt: expect.stringMatching(/^\d{4}-\d\d-\d\d/),
      newestThreat: detector === "link" ? expect.stringMatching(/^\d{4}-\d\d-\d\d$/) : undefined,
    });
  }
});

test("answers in full, also to a plain `curl -d`", async ({ request }) => {
  const reply = await request.post("/api/classify", {
    headers: { "Content-Type": "application/x-www-form-urlencoded" },
    data: Buffer.from('{"url": "https://en.wikipedia.org/wiki/Owl", "method": null}'),
  });
  expect(await reply.json()).toEqual({
    url: "https://en.wikipedia.org/wiki/Owl",
    host: "en.wikipedia.org",
    domain: "wikipedia.org",
    site: { kind: "established", name: "wikipedia.org", history: { known: true, before: 2026 } },
    verdict: "benign",
    probability: expect.any(Number),
    detectors: { link: { probability: expect.any(Number) }, request: { probability: expect.any(Number), kind: null } },
    reasons: expect.any(Array),
    models: { link: expect.any(String), request: expect.any(String) },
  });
});

test("both routes explain on request", async ({ request }) => {
  const one = await (await request.post("/api/classify", { data: { url: ATTACK, explain: true } })).json();
  const batch = await (await request.post("/api/classify/batch", { data: { items: [ATTACK], explain: true } })).json();

  for (const { explanation } of [one, batch.results[0]]) {
    expect(explanation.attack).toMatchObject({ location: "query", parameter: "id" });
    expect(explanation.spans[0].start).toBeGreaterThanOrEqual(ATTACK.indexOf("id="));
  }
});

test("a batch keeps its order, with each bad item's error in its place", async ({ request }) => {
  const items = [7, "example.com", "", { url: "/login", method: "POST", body: ATTACK.split("?")[1] }, {}, null, "/a"];
  const { results } = await (await request.post("/api/classify/batch", { data: { items } })).json();

  expect(results).toMatchObject([
    { error: { code: "invalid-item" } },
    { host: "example.com", detectors: { request: null } },
    { error: { code: "empty-url" } },
    { host: null, detectors: { link: null, request: { kind: "sqli" } } },
    { error: { code: "invalid-item" } },
    { error: { code: "invalid-item" } },
    { url: "/a" },
  ]);
});

test("a batch takes 1,000 items, and no more", async ({ request }) => {
  const items = Array.from({ length: 1000 }, (_, index) => `/page/${index}`);
  const { results } = await (await request.post("/api/classify/batch", { data: { items } })).json();
  expect(results).toMatchObject(items.map((url) => ({ url })));

  const refusal = await request.post("/api/classify/batch", { data: { items: [...items, "/more"] } });
  await expectError(refusal, 413, "too-many-items");
});

const REFUSALS = [
  ["no body", "classify", "", 400, "invalid-json"],
  ["a form", "classify", "url=example.com", 400, "invalid-json"],
  ["JSON that is no object", "classify", "null", 400, "invalid-request"],
  ["a missing url", "classify", "{}", 400, "invalid-request"],
  ["a body that is no string", "classify", '{"url": "/a", "body": {}}', 400, "invalid-request"],
  ["an empty url", "classify", '{"url": " "}', 400, "empty-url"],
  ["prose", "classify", '{"url": "just some words"}', 400, "not-a-url"],
  ["a long url", "classify", `{"url": "/${"a".repeat(32 * KIB)}"}`, 413, "url-too-long"],
  ["a long body", "classify", `{"url": "/", "body": "${"a".repeat(256 * KIB + 1)}"}`, 413, "body-too-long"],
  ["a large request", "classify/batch", '{"items": ["/"]}'.padEnd(8 * MIB + 1), 413, "request-too-large"],
  ["deep nesting", "classify", "[".repeat(MIB), 413, "nested-too-deep"],
  ["an empty batch", "classify/batch", '{"items": []}', 400, "invalid-request"],
  ["an unknown path", "classify/nowhere", "{}", 404, "not-found"],
] as const;

for (const [name, path, text, status, code] of REFUSALS) {
  test(`refuses ${name}`, async ({ request }) => {
    await expectError(await request.post(`/api/${path}`, { data: Buffer.from(text) }), status, code);
  });
}

test("takes a request of exactly 8 MiB", async ({ request }) => {
  await expect(await request.post("/api/classify", { data: Buffer.from('{"url": "/"}'.padEnd(8 * MIB)) })).toBeOK();
});

test("refuses a chunked request once it passes the limit, without waiting for its end", async ({ baseURL }) => {
  const upload = httpRequest(`${baseURL}/api/classify`, { method: "POST" });
  const answer = new Promise((resolve) => upload.on("response", (reply) => resolve(json(reply))));
  // The callback shows that the server went on reading: some clients send everything before they listen.
  await new Promise((resolve) => upload.write(Buffer.alloc(32 * MIB, " "), resolve));

  expect(await answer).toMatchObject({ error: { code: "request-too-large" } });
  upload.destroy();
});

test("a wrong method is told the right one", async ({ request }) => {
  for (const [method, path, allowed] of [
    ["GET", "/api/classify", "POST"],
    ["PUT", "/api/classify/batch", "POST"],
    ["POST", "/api/health", "GET"],
  ]) {
    const reply = await request.fetch(path, { method });
    await expectError(reply, 405, "method-not-allowed");
    expect(reply.headers().allow).toBe(allowed);
  }
});

test("odd methods, paths and headers still get the API's own answer", async ({ baseURL }) => {
  const send = (method: string, path: string, headers = {}) =>
    new Promise((resolve) => {
      const body = method === "POST" ? '{"url": "/"}' : undefined;
      httpRequest(baseURL!, { method, path, headers }, (reply) => resolve(json(reply))).end(body);
    });

  expect(await send("TRACE", "/api/classify")).toMatchObject({ error: { code: "method-not-allowed" } });
  expect(await send("PROPFIND", "/api/health")).toMatchObject({ error: { code: "method-not-allowed" } });
  expect(await send("GET", "/api/%zz")).toMatchObject({ error: { code: "not-found" } });
  expect(await send("GET", "/api/%68ealth")).toMatchObject({ error: { code: "not-found" } });
  expect(await send("GET", "/v4/threatMatches%3Afind")).toMatchObject({ error: { code: 405 } });
  expect(await send("POST", "/v4/fullHashes:find")).toMatchObject({ error: { code: "not-found" } });
  expect(await send("GET", `${baseURL}/api/health`)).toMatchObject({ status: "ok" });
  // Java's own client offers HTTP/2 like this on every call.
  const upgrade = { Connection: "Upgrade, HTTP2-Settings", Upgrade: "h2c", "HTTP2-Settings": "" };
  expect(await send("POST", "/api/classify", upgrade)).toMatchObject({ verdict: "benign" });
});

test("messages that come at once each get their own verdict, attachments included", async ({ request }) => {
  const links = Array.from({ length: 12 }, (_, index) => `https://paypal.com.account-verify.top/${index}`);
  const replies = await Promise.all(
    links.map(async (link, index) => {
      const content = index % 2 ? pdf({ page: pdfLink(link) }) : await qrPicture(link);
      const data = Buffer.from(eml({ attachments: [["scan", "application/octet-stream", content]] }));
      return (await request.post("/api/classify/message", { data })).json();
    }),
  );
  const verdict = expect.stringMatching(/malicious|suspicious/);
  expect(replies).toMatchObject(links.map((url) => ({ verdict, links: [{ url }], unread: [] })));
  await expectError(await request.post("/api/classify/message", { data: { url: links[0] } }), 400, "not-a-message");
});
