import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { answer } from "../route";
import { ENDPOINTS, openApiDocument, routeAt } from ".";

test("every endpoint in the folder is served, at a path of its own", async () => {
  const files = readdirSync(import.meta.dirname).filter((name) => !/^index\.|\.test\.ts$/.test(name));
  for (const file of files) {
    for (const endpoint of Object.values(await import(`${import.meta.dirname}/${file}`))) {
      expect(routeAt(endpoint.path), file).toBe(endpoint);
    }
  }
});

const OFFERS = {
  bearer: ["", { Authorization: "Bearer secret" }],
  query: ["?key=secret", {}],
  proxy: ["", { "X-Sentinel-Key": "secret" }],
};

test.each(ENDPOINTS.filter(({ openApi }) => openApi))("$path is guarded as the document says", async (endpoint) => {
  const [[method, { security, responses }]] = Object.entries(openApiDocument.paths[endpoint.path]);
  async function statusOf([query, headers], wait = 0) {
    const request = new Request(`http://localhost${endpoint.path}${query}`, { method, headers });
    const service = { settings: { apiKey: "secret" }, throttle: async () => wait };
    const route = { ...endpoint, handle: async () => new Response() };
    return (await answer(route, request, service, { markAnswered: vi.fn() })).status;
  }

  for (const [scheme, offer] of Object.entries(OFFERS)) {
    const status = await statusOf(offer);
    expect(status === 200, scheme).toBe(security.length === 0 || security.some((entry) => scheme in entry));
    if (status !== 200) expect(responses).toHaveProperty(String(status));
  }
  expect(await statusOf(OFFERS.bearer, 1)).toBe(429 in responses ? 429 : 200);
});
