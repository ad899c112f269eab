import {
  OpenApiGeneratorV31,
  OpenAPIRegistry,
  type ResponseConfig,
  type RouteConfig,
} from "@asteasolutions/zod-to-openapi";
import * as z from "zod";
import manifest from "../../package.json";
import { PATHS } from "./paths";
import { batchReplySchema, failureSchema, healthSchema, messageReplySchema, resultSchema } from "./schemas/replies";
import { classifySchema, goodBatchSchema } from "./schemas/requests";
import {
  findReplySchema,
  findRequestSchema,
  googleErrorSchema,
  urisQuerySchema,
  urisReplySchema,
  urlsQuerySchema,
  urlsReplySchema,
} from "./schemas/safe-browsing";

const REFUSALS = {
  400: "The input cannot be judged.",
  401: "The server has an API key, and this is not it.",
  403: "The call comes from another site's page, or names a foreign host.",
  413: "The input is past a size limit.",
  429: "The client is past the rate limit. Retry-After says how long to wait.",
  503: "The queue is full, or a worker stopped. Try again after Retry-After.",
};
type Status = keyof typeof REFUSALS;
const ANY_REFUSAL = Object.keys(REFUSALS).map(Number) as Status[];

const json = (description: string, schema: z.ZodType): ResponseConfig => ({
  description,
  content: { "application/json": { schema } },
});
const text = (description: string, type: string): ResponseConfig => ({
  description,
  content: { [type]: { schema: z.string() } },
});
const refusals = (statuses: Status[], schema: z.ZodType = failureSchema): RouteConfig["responses"] =>
  Object.fromEntries(statuses.map((status) => [status, json(REFUSALS[status], schema)]));
const GOOGLE_REFUSALS = {
  ...refusals(ANY_REFUSAL, googleErrorSchema),
  400: json("The input cannot be judged, or the key is wrong.", googleErrorSchema),
  403: json("The key is missing, or the call comes from another site's page.", googleErrorSchema),
};
const body = (schema: z.ZodType, example: object): RouteConfig["request"] => ({
  body: { required: true, content: { "application/json": { schema, example } } },
});

/** The empty entry says that a server without a key asks for none. */
const BEARER: RouteConfig["security"] = [{ bearer: [] }, {}];
const BEARER_OR_QUERY: NonNullable<RouteConfig["security"]> = [{ query: [] }, ...BEARER];
const PHISHING = "http://paypal.com.account-verify.example/signin";
const MESSAGE = `From: service@account-verify.example\nSubject: Your account is on hold\n\nSign in at ${PHISHING}\n`;

const gateHeaders = z.object({
  "X-Sentinel-Decision": z.enum(["pass", "block", "would-block"]),
  "X-Sentinel-Verdict": z.string().describe("The verdict, or error."),
  "X-Sentinel-Score": z.string().describe("The probability to four places, or none."),
  "X-Sentinel-Kind": z.string().describe("The kind of attack, or none."),
});

const OPERATIONS: RouteConfig[] = [
  {
    operationId: "classify",
    method: "post",
    path: PATHS.classify,
    summary: "Judge one URL, path or request",
    security: BEARER,
    request: body(classifySchema, { url: "https://example.com/get?file=../../etc/passwd", explain: true }),
    responses: { 200: json("The result.", resultSchema), ...refusals(ANY_REFUSAL) },
  },
  {
    operationId: "classifyBatch",
    method: "post",
    path: PATHS.batch,
    summary: "Judge many, in order",
    security: BEARER,
    request: body(goodBatchSchema, { items: [PHISHING, { url: "/login", method: "POST", body: "user=ann" }] }),
    responses: { 200: json("A result for each item, or its error.", batchReplySchema), ...refusals(ANY_REFUSAL) },
  },
  {
    operationId: "classifyMessage",
    method: "post",
    path: PATHS.message,
    summary: "Judge a whole e-mail",
    description: "The body is one raw message, in RFC 822 or as Outlook's .msg.",
    security: BEARER,
    request: { body: { required: true, content: { "message/rfc822": { schema: {}, example: MESSAGE } } } },
    responses: { 200: json("Its verdict, and each link's.", messageReplySchema), ...refusals(ANY_REFUSAL) },
  },
  {
    operationId: "scan",
    method: "post",
    path: PATHS.scan,
    summary: "Judge every URL in a file",
    description: "The body is text, a table, a log, mail, a document, a picture or an archive.",
    security: BEARER,
    request: {
      headers: z.object({
        "File-Name": z.string().optional().describe("Percent-encoded."),
        "Url-Column": z.string().optional().describe("A table's column, by name or number. Percent-encoded."),
        "Log-Fields": z.string().optional().describe("What a log's fields mean: url=7,client=1. Percent-encoded."),
      }),
      body: { required: true, content: { "application/octet-stream": { schema: {}, example: PHISHING } } },
    },
    responses: {
      200: text(
        'JSON Lines of { "rows", "passed", "messages", "bytesRead" }, and last { "done": true }.',
        "application/jsonl",
      ),
      ...refusals(ANY_REFUSAL),
    },
  },
  {
    operationId: "findThreatMatches",
    method: "post",
    path: PATHS.safeBrowsing,
    summary: "Look URLs up as in Google Safe Browsing v4",
    security: BEARER_OR_QUERY,
    request: body(findRequestSchema, { threatInfo: { threatEntries: [{ url: PHISHING }] } }),
    responses: {
      200: json("The entries that reach SENTINEL_BLOCK_FROM.", findReplySchema),
      ...GOOGLE_REFUSALS,
    },
  },
  {
    operationId: "searchUrls",
    method: "get",
    path: PATHS.searchUrls,
    summary: "Look URLs up as in Google Safe Browsing v5",
    description: "With alt=proto, the reply is a protocol buffer.",
    security: BEARER_OR_QUERY,
    request: { query: urlsQuerySchema },
    responses: { 200: json("The URLs that reach SENTINEL_BLOCK_FROM.", urlsReplySchema), ...GOOGLE_REFUSALS },
  },
  {
    operationId: "searchUris",
    method: "get",
    path: PATHS.searchUris,
    summary: "Look a URL up as in Google Web Risk",
    security: BEARER_OR_QUERY,
    request: { query: urisQuerySchema },
    responses: { 200: json("A threat, where it reaches SENTINEL_BLOCK_FROM.", urisReplySchema), ...GOOGLE_REFUSALS },
  },
  {
    operationId: "gate",
    method: "get",
    path: PATHS.gate,
    summary: "Tell a reverse proxy whether to let a request through",
    description: "It judges the URI, and every other header as the visitor's.",
    security: [{ proxy: [] }, ...BEARER_OR_QUERY],
    request: {
      headers: z.object({
        "X-Forwarded-Uri": z.string().meta({
          description: "The visitor's path and query. SENTINEL_GATE_HEADER names another header.",
          example: "/get?file=../../etc/passwd",
        }),
      }),
    },
    responses: {
      204: { description: "Let it through.", headers: gateHeaders },
      403: { description: "Block it.", headers: gateHeaders },
      ...refusals([400, 401, 503]),
    },
  },
  {
    operationId: "health",
    method: "get",
    path: PATHS.health,
    summary: "Name the loaded models",
    security: [],
    responses: { 200: json("The server is ready.", healthSchema) },
  },
  {
    operationId: "metrics",
    method: "get",
    path: PATHS.metrics,
    summary: "Read the Prometheus metrics",
    security: BEARER,
    responses: { 200: text("In Prometheus's text format.", "text/plain"), ...refusals([401]) },
  },
];

const registry = new OpenAPIRegistry();
registry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
registry.registerComponent("securitySchemes", "query", { type: "apiKey", in: "query", name: "key" });
registry.registerComponent("securitySchemes", "proxy", { type: "apiKey", in: "header", name: "X-Sentinel-Key" });
for (const operation of OPERATIONS) registry.registerPath(operation);

export const openApiDocument = new OpenApiGeneratorV31(registry.definitions).generateDocument({
  openapi: "3.1.0",
  info: {
    title: "Threat Sentinel",
    version: manifest.version,
    description: manifest.description,
    license: { name: manifest.license, identifier: manifest.license },
  },
  servers: [{ url: "/" }],
});
