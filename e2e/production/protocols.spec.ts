import { gzipSync } from "node:zlib";
import { safebrowsing } from "@googleapis/safebrowsing";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import { OpenAPIClientAxios } from "openapi-client-axios";
import { expect, expectAccessible, test } from "../fixtures";
import { ATTACK, HONEST, PHISHING } from "./processes";

const lookUp = (baseURL: string, threatInfo: object) =>
  safebrowsing({ version: "v4", auth: "any key", rootUrl: baseURL, retry: false }).threatMatches.find({
    requestBody: { client: { clientId: "test", clientVersion: "1" }, threatInfo },
  });
const entries = (...urls: string[]) => ({ threatEntries: urls.map((url) => ({ url })) });

test("Google's client finds threats, given only another base URL", async ({ baseURL }) => {
  const asSent = PHISHING.replace("paypal", "PayPal");
  const { data } = await lookUp(baseURL!, entries(HONEST, asSent, `https://example.com${ATTACK}`));

  expect(data.matches).toMatchObject([
    { threatType: "SOCIAL_ENGINEERING", platformType: "ANY_PLATFORM", threatEntryType: "URL", threat: { url: asSent } },
    { threatType: "MALWARE", cacheDuration: "300s" },
  ]);
  const facts = data.matches![1].threatEntryMetadata!.entries!.map(({ key, value }) => [atob(key!), atob(value!)]);
  expect(Object.fromEntries(facts)).toMatchObject({ verdict: "malicious", kind: "sqli" });
  expect((await lookUp(baseURL!, entries(HONEST))).data).toEqual({});
});

test("a match has a type and a platform that the client asked for", async ({ baseURL }) => {
  const { data } = await lookUp(baseURL!, {
    ...entries(PHISHING),
    threatTypes: ["MALWARE"],
    platformTypes: ["WINDOWS"],
  });
  expect(data.matches).toMatchObject([{ threatType: "MALWARE", platformType: "WINDOWS" }]);
});

test("a lookup that cannot be judged fails in Google's shape, and is never an empty answer", async ({ baseURL }) => {
  for (const [threatInfo, message] of [
    [{}, /threatEntries" is required/],
    [{ threatEntries: [{ hash: "AAAA" }] }, /hash cannot be judged/],
    [entries(HONEST, "just words"), /^threatEntries\[1\]/],
    [entries(...Array(501).fill(HONEST)), /up to 500/],
  ] as const) {
    await expect(lookUp(baseURL!, threatInfo)).rejects.toMatchObject({
      response: { data: { error: { code: 400, status: "INVALID_ARGUMENT", message: expect.stringMatching(message) } } },
    });
  }
});

test("a gzipped request is read, up to the same limit", async ({ request }) => {
  const send = (text: string) =>
    request.post("/v4/threatMatches%3Afind", { data: gzipSync(text), headers: { "Content-Encoding": "gzip" } });
  const text = JSON.stringify({ threatInfo: entries(PHISHING) });

  expect((await (await send(text)).json()).matches).toHaveLength(1);
  expect((await send(text.padEnd(9 * 1024 * 1024))).status()).toBe(413);
});

test("the OpenAPI document is valid, and a client made from it gets replies that fit it", async ({
  request,
  baseURL,
}) => {
  const document = await (await request.get("/api/openapi.json")).json();
  const validator = new Validator();
  expect([await validator.validate(structuredClone(document)), validator.version]).toEqual([{ valid: true }, "3.1"]);
  const api = new OpenAPIClientAxios({
    definition: structuredClone(document),
    axiosConfigDefaults: { baseURL, validateStatus: null, proxy: false },
  });
  const client = await api.init();
  // A field that the server sends and the document lacks must fail, too.
  const closed = (_: string, value) => (value?.properties ? { ...value, additionalProperties: false } : value);
  const components = JSON.parse(JSON.stringify(document.components), closed);
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const wrapped = `https://www.google.com/url?q=${encodeURIComponent(PHISHING)}`;

  for (const [operationId, parameters, body, status] of [
    ["classify", null, { url: wrapped, explain: true }, 200],
    ["classify", null, { url: "" }, 400],
    ["classifyBatch", null, { items: [HONEST, { url: ATTACK }, "", "192.0.2.1"], explain: true }, 200],
    ["findThreatMatches", null, { threatInfo: entries(PHISHING) }, 200],
    ["findThreatMatches", null, {}, 400],
    ["classifyMessage", null, `From: it@a.example\nSubject: Hello\n\n${PHISHING} http://bad^host/`, 200],
    ["classifyMessage", null, "Hello", 400],
    ["scan", { "File-Name": "a.txt" }, HONEST, 200],
    ["gate", { "X-Forwarded-Uri": ATTACK }, undefined, 403],
    ["health", null, undefined, 200],
    ["metrics", null, undefined, 200],
  ] as const) {
    const reply = await client[operationId](parameters, body);
    const { path, method } = api.getOperation(operationId)!;
    const { content = {} } = document.paths[path][method].responses[status];
    expect([operationId, reply.status]).toEqual([operationId, status]);
    for (const [type, { schema }] of Object.entries<{ schema: object }>(content)) {
      expect(reply.headers["content-type"]).toContain(type);
      expect(ajv.validate({ ...schema, components }, reply.data), ajv.errorsText()).toBe(true);
    }
  }
});

test("the API page lists every route, and its examples run", async ({ page }) => {
  await page.goto("/api-docs");
  const buttons = page.getByRole("button", { name: /^Send to / });
  await expect(buttons).toHaveCount(7);
  await expect(page.getByText(/^curl -i http:.*\/api\/health$/)).toBeVisible();
  for (const button of await buttons.all()) await button.click();

  await expect(page.locator("#classify [role=status]")).toContainText('"kind": "traversal"');
  await expect(page.locator("#gate [role=status]")).toContainText("x-sentinel-decision: block");
  await expect(page.getByText(/^Status 200/)).toHaveCount(6);
  await expectAccessible(page);
});
