import protobuf from "protobufjs/minimal.js";
import type { z } from "zod";
import { type Result, SUSPICIOUS } from "../../core/verdict/result";
import type { Call } from "../call";
import { ApiError } from "../errors";
import { googleKey, rateLimit } from "../guards";
import type { RouteName } from "../paths";
import { checked, readJson } from "../read-json";
import { record } from "../record";
import type { Endpoint } from "../route";
import {
  findRequestSchema,
  inCanonicalSpelling,
  type matchSchema,
  PLATFORM_TYPES,
  THREAT_TYPES,
  urisQuerySchema,
  urlsQuerySchema,
  WEB_RISK_THREAT_TYPES,
} from "../schemas/safe-browsing";
import type { Service } from "../service";

const CACHE_SECONDS = 300;
const STATUS_NAMES: Record<number, string> = {
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  429: "RESOURCE_EXHAUSTED",
  500: "INTERNAL",
  503: "UNAVAILABLE",
};
const KEY_INVALID = {
  "@type": "type.googleapis.com/google.rpc.ErrorInfo",
  reason: "API_KEY_INVALID",
  domain: "googleapis.com",
};

const AS_GOOGLE: Pick<Endpoint, "guards" | "errorReply"> = {
  guards: [rateLimit, googleKey],
  errorReply({ status, code, message, headers }) {
    const details = code === "wrong-key" ? [KEY_INVALID] : undefined;
    const error = { code: status, message, status: STATUS_NAMES[status] ?? "INVALID_ARGUMENT", details };
    return Response.json({ error }, { status, headers });
  },
};

/** Safe Browsing v4's lookup. */
export const findThreatMatches: Endpoint = {
  ...AS_GOOGLE,
  method: "POST",
  async handle(request, service, call) {
    const { threatInfo } = await readJson(request, service, call, inCanonicalSpelling(findRequestSchema));
    const urls = threatInfo.threatEntries.map(({ url }) => url);
    const threats = await threatsAmong(urls, "safeBrowsing", request, service, call);
    const matches = threats.map((threat) => matchOf(threat, threatInfo));
    return Response.json(matches.length > 0 ? { matches } : {});
  },
};

/** Safe Browsing v5's lookup. */
export const searchUrls: Endpoint = {
  ...AS_GOOGLE,
  method: "GET",
  async handle(request, service, call) {
    const query = new URL(request.url).searchParams;
    const { urls } = checked(urlsQuerySchema, { urls: query.getAll("urls") });
    const found = await threatsAmong(urls, "searchUrls", request, service, call);
    const threats = found.map(({ url, result }) => ({ url, threatTypes: [typesFitting(result)[0]] }));
    const format = query.get("alt") ?? query.get("$alt") ?? request.headers.get("Accept") ?? "";
    if (format.includes("proto")) return inProtobuf(threats);
    return Response.json({ ...(threats.length > 0 && { threats }), cacheDuration: `${CACHE_SECONDS}s` });
  },
};

/** Web Risk's lookup. */
export const searchUris: Endpoint = {
  ...AS_GOOGLE,
  method: "GET",
  async handle(request, service, call) {
    const query = new URL(request.url).searchParams;
    const asked = [...query.getAll("threatTypes"), ...query.getAll("threat_types")];
    const { uri } = checked(urisQuerySchema, { uri: query.get("uri") });
    const [threat] = await threatsAmong([uri], "searchUris", request, service, call);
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
  route: RouteName,
  { signal }: Request,
  service: Service,
  { client }: Call,
): Promise<Threat[]> {
  const submissions = urls.map((url) => ({ url }));
  const outcomes = await service.pool.classify(submissions, { caller: client, signal });
  record(service, route, outcomes);
  return outcomes.flatMap((result, index) => {
    if (!("error" in result))
      return result.probability >= service.settings.blockFrom ? [{ url: urls[index], result }] : [];
    // The protocols have no error for one URL, and to leave it out would call it safe.
    const field = route === "searchUris" ? "uri" : `${route === "searchUrls" ? "urls" : "threatEntries"}[${index}]`;
    throw new ApiError(400, result.error.code, `${field}: ${result.error.message}`);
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
