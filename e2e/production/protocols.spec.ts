import { gzipSync } from "node:zlib";
import { WebRiskServiceClient } from "@google-cloud/web-risk";
import { safebrowsing } from "@googleapis/safebrowsing";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import { OpenAPIClientAxios } from "openapi-client-axios";
import protobuf from "protobufjs";
import { expect, expectAccessible, test } from "../fixtures";
import { ATTACK, HONEST, PHISHING, test as withServers } from "./processes";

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

test("a lookup may use protobuf JSON's other spellings", async ({ request }) => {
  const threat_info = { threat_entries: [{ url: PHISHING }], threat_types: [3], platform_types: [1, 99] };
  const reply = await request.post("/v4/threatMatches:find", { data: { client: null, threat_info } });
  expect((await reply.json()).matches).toMatchObject([{ threatType: "UNWANTED_SOFTWARE", platformType: "WINDOWS" }]);
});

const searchUrls = (rootUrl: string, urls: string[], auth = "any key") =>
  safebrowsing({ version: "v5", auth, rootUrl, retry: false }).urls.search({ urls });

test("Google's v5 client finds threats, and the reply is there as a protocol buffer too", async ({ baseURL }) => {
  const attack = `https://example.com${ATTACK}`;
  const threats = [
    { url: PHISHING, threatTypes: ["SOCIAL_ENGINEERING"] },
    { url: attack, threatTypes: ["MALWARE"] },
  ];
  expect((await searchUrls(baseURL!, [HONEST, PHISHING, attack])).data).toEqual({ threats, cacheDuration: "300s" });
  expect((await searchUrls(baseURL!, Array(50).fill(HONEST))).data).toEqual({ cacheDuration: "300s" });
  for (const urls of [[], [HONEST, "just words"], Array(51).fill(HONEST)]) {
    await expect(searchUrls(baseURL!, urls)).rejects.toMatchObject({ status: 400 });
  }

  const { root } = protobuf.parse(`syntax = "proto3";
    enum Type { NONE = 0; MALWARE = 1; SOCIAL_ENGINEERING = 2; }
    message Threat { string url = 1; repeated Type threat_types = 2; }
    message Duration { int32 seconds = 1; }
    message Reply { repeated Threat threats = 1; Duration cache_duration = 2; }`);
  const reply = await fetch(`${baseURL}/v5/urls:search?alt=proto&urls=${PHISHING}&urls=${encodeURIComponent(attack)}`);
  const decoded = root.lookupType("Reply").decode(new Uint8Array(await reply.arrayBuffer()));
  expect(decoded.toJSON()).toEqual({ threats, cacheDuration: { seconds: 300 } });
});

async function searchUris(origin: string, uri: string, threatTypes: number[], apiKey = "any key") {
  // Google's library must never look for a cloud's metadata server.
  process.env.METADATA_SERVER_DETECTION = "none";
  const { hostname, port } = new URL(origin);
  const address = { fallback: true, protocol: "http", apiEndpoint: hostname, port: Number(port) };
  return (await new WebRiskServiceClient({ ...address, apiKey }).searchUris({ uri, threatTypes }))[0];
}

test("Google's Web Risk client finds a threat, of a type that it asked for", async ({ baseURL }) => {
  const { threat } = await searchUris(baseURL!, PHISHING, [1, 2]);
  expect(threat!.threatTypes).toEqual(["SOCIAL_ENGINEERING"]);
  expect(Number(threat!.expireTime!.seconds) * 1000).toBeGreaterThan(Date.now());
  expect((await searchUris(baseURL!, PHISHING, [4])).threat!.threatTypes).toEqual([
    "SOCIAL_ENGINEERING_EXTENDED_COVERAGE",
  ]);
  expect((await searchUris(baseURL!, HONEST, [1, 2])).threat).toBeFalsy();
});

withServers("Google's clients send the key, and are refused a wrong one as by Google", async ({ serve }) => {
  const { origin } = await serve({ SENTINEL_API_KEY: "right" });
  expect((await searchUrls(origin, [PHISHING], "right")).data.threats).toHaveLength(1);
  expect((await searchUris(origin, PHISHING, [2], "right")).threat).toBeTruthy();

  const error = { code: 400, status: "INVALID_ARGUMENT", details: [{ reason: "API_KEY_INVALID" }] };
  await expect(searchUrls(origin, [PHISHING], "wrong")).rejects.toMatchObject({ response: { data: { error } } });
  await expect(searchUris(origin, PHISHING, [2], "wrong")).rejects.toThrow("API key not valid");
  expect((await (await fetch(`${origin}/v1/uris:search?uri=a.example`)).json()).error.status).toBe("PERMISSION_DENIED");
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
    ["searchUrls", { urls: PHISHING }, undefined, 200],
    ["searchUris", { uri: PHISHING }, undefined, 200],
    ["scan", { "File-Name": "a.txt" }, HONEST, 200],
    ["gate", { "X-Forwarded-Uri": ATTACK }, undefined, 403],
    ["gateOfHost", { host: "shop.example", "X-Forwarded-Uri": ATTACK }, undefined, 403],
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
  await expect(buttons).toHaveCount(12);
  await expect(page.getByText(/^curl -i http:.*\/api\/health$/)).toBeVisible();
  for (const button of await buttons.all()) await button.click();

  await expect(page.locator("#classify [role=status]")).toContainText('"kind": "traversal"');
  for (const id of ["gate", "gateOfHost"]) {
    await expect(page.locator(`#${id} [role=status]`)).toContainText("x-sentinel-decision: block");
  }
  await expect(page.getByText(/^Status 200/)).toHaveCount(10);
  await expectAccessible(page);
});
