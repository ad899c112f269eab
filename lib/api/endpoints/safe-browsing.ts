import protobuf from "protobufjs/minimal.js";
import type { z } from "zod";
import type { Result } from "../../core/verdict/result";
import { SUSPICIOUS } from "../../core/verdict/verdict";
import type { Call } from "../call";
import type { Endpoint } from "../endpoint";
import { ApiError } from "../errors";
import { EXAMPLE_URL, jsonBody, jsonReply } from "../openapi";
import { checked, readJson } from "../read-json";
import { record } from "../record";
import {
  findReplySchema,
  findRequestSchema,
  inCanonicalSpelling,
  type matchSchema,
  PLATFORM_TYPES,
  THREAT_TYPES,
  urisQuerySchema,
  urisReplySchema,
  urlsQuerySchema,
  urlsReplySchema,
  WEB_RISK_THREAT_TYPES,
} from "../schemas/safe-browsing";
import type { Service } from "../service";

const CACHE_SECONDS = 300;

export const safeBrowsingV4: Endpoint = {
  path: "/v4/threatMatches:find",
  method: "POST",
  access: "google",
  openApi: {
    operationId: "findThreatMatches",
    summary: "Look URLs up as in Google Safe Browsing v4",
    request: jsonBody(findRequestSchema, { threatInfo: { threatEntries: [{ url: EXAMPLE_URL }] } }),
    responses: { 200: jsonReply("The entries that reach SENTINEL_BLOCK_FROM.", findReplySchema) },
  },
  async handle(request, service, call) {
    const { threatInfo } = await readJson(request, service, call, inCanonicalSpelling(findRequestSchema));
    const urls = threatInfo.threatEntries.map(({ url }) => url);
    const threats = await threatsAmong(urls, "threatEntries", service, call);
    const matches = threats.map((threat) => matchOf(threat, threatInfo));
    return Response.json(matches.length > 0 ? { matches } : {});
  },
};

export const safeBrowsingV5: Endpoint = {
  path: "/v5/urls:search",
  method: "GET",
  access: "google",
  openApi: {
    operationId: "searchUrls",
    summary: "Look URLs up as in Google Safe Browsing v5",
    description: "With alt=proto, the reply is a protocol buffer.",
    request: { query: urlsQuerySchema },
    responses: { 200: jsonReply("The URLs that reach SENTINEL_BLOCK_FROM.", urlsReplySchema) },
  },
  async handle(request, service, call) {
    const query = new URL(request.url).searchParams;
    const { urls } = checked(urlsQuerySchema, { urls: query.getAll("urls") });
    const found = await threatsAmong(urls, "urls", service, call);
    const threats = found.map(({ url, result }) => ({ url, threatTypes: [typesFitting(result)[0]] }));
    const format = query.get("alt") ?? query.get("$alt") ?? request.headers.get("Accept") ?? "";
    if (format.includes("proto")) return inProtobuf(threats);
    return Response.json({ ...(threats.length > 0 && { threats }), cacheDuration: `${CACHE_SECONDS}s` });
  },
};

export const webRisk: Endpoint = {
  path: "/v1/uris:search",
  method: "GET",
  access: "google",
  openApi: {
    operationId: "searchUris",
    summary: "Look a URL up as in Google Web Risk",
    request: { query: urisQuerySchema },
    responses: { 200: jsonReply("A threat, where it reaches SENTINEL_BLOCK_FROM.", urisReplySchema) },
  },
  async handle(request, service, call) {
    const query = new URL(request.url).searchParams;
    const asked = [...query.getAll("threatTypes"), ...query.getAll("threat_types")];
    const { uri } = checked(urisQuerySchema, { uri: query.get("uri") });
    const [threat] = await threatsAmong([uri], "uri", service, call);
    if (!threat) return Response.json({});
    const threatTypes = [oneAskedFor(typesFitting(threat.result), asked, WEB_RISK_THREAT_TYPES)];
    return Response.json({ threat: { threatTypes, expireTime: new Date(Date.now() + CACHE_SECONDS * 1000) } });
  },
};

interface Threat {
  /** As it was sent, since clients find their entry by it. */
  url: string;
  result: Result;
}

async function threatsAmong(
  urls: string[],
  field: "threatEntries" | "urls" | "uri",
  service: Service,
  call: Call,
): Promise<Threat[]> {
  const submissions = urls.map((url) => ({ url }));
  const outcomes = await service.pool.classify(submissions, { caller: call.client, signal: call });
  record(service, call, outcomes);
  return outcomes.flatMap((result, index) => {
    if (!("error" in result))
      return result.probability >= service.settings.blockFrom ? [{ url: urls[index], result }] : [];
    // The protocols have no error for one URL, and to leave it out would call it safe.
    const place = field === "uri" ? field : `${field}[${index}]`;
    throw new ApiError(400, result.error.code, `${place}: ${result.error.message}`);
  });
}

function matchOf(
  { url, result }: Threat,
  { threatTypes, platformTypes }: z.infer<typeof findRequestSchema>["threatInfo"],
): z.infer<typeof matchSchema> {
  const { verdict, probability, detectors } = result;
  const facts = { verdict, probability: String(probability), kind: detectors.request?.kind };
  return {
    threatType: oneAskedFor(typesFitting(result), threatTypes, THREAT_TYPES),
    platformType: oneAskedFor(["ANY_PLATFORM"], platformTypes, PLATFORM_TYPES),
    threatEntryType: "URL",
    threat: { url },
    threatEntryMetadata: {
      entries: Object.entries(facts).flatMap(([key, value]) => (value ? [{ key: btoa(key), value: btoa(value) }] : [])),
    },
    cacheDuration: `${CACHE_SECONDS}s`,
  };
}

function typesFitting({ detectors: { link, request } }: Result): string[] {
  const isAttack = (request?.probability ?? 0) > Math.max(SUSPICIOUS, link?.probability ?? 0);
  return isAttack ? ["MALWARE"] : ["SOCIAL_ENGINEERING", "MALWARE"];
}

/** The detectors cannot tell Google's types apart, and a client would drop a match of a type that it did not ask for. */
function oneAskedFor(fitting: string[], asked: (string | number)[] = [], byNumber: string[]): string {
  const named = asked
    .map((type) => (/^-?\d+$/.test(String(type)) ? byNumber[Number(type)] : String(type)))
    .filter((type) => type && !type.endsWith("_UNSPECIFIED"));
  return fitting.find((type) => named.includes(type)) ?? named[0] ?? fitting[0];
}

/** `SearchUrlsResponse { repeated ThreatUrl { url = 1, threat_types = 2 } = 1, Duration { seconds = 1 } = 2 }` */
function inProtobuf(threats: { url: string; threatTypes: string[] }[]): Response {
  const writer = protobuf.Writer.create();
  const field = (number: number, wireType = 2): protobuf.Writer => writer.uint32((number << 3) | wireType);
  for (const { url, threatTypes } of threats) {
    field(1).fork();
    field(1).string(url);
    field(2).bytes(Uint8Array.from(threatTypes, (type) => THREAT_TYPES.indexOf(type)));
    writer.ldelim();
  }
  field(2).fork();
  field(1, 0).uint32(CACHE_SECONDS).ldelim();
  return new Response(Uint8Array.from(writer.finish()), { headers: { "Content-Type": "application/x-protobuf" } });
}
