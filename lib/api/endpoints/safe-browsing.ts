import type { z } from "zod";
import { type Result, SUSPICIOUS } from "../../verdict/result";
import { ApiError } from "../errors";
import { bearerOrQueryKey, rateLimit } from "../guards";
import { readJson } from "../read-json";
import { record } from "../record";
import type { Endpoint } from "../route";
import { findRequestSchema, type matchSchema } from "../schemas/safe-browsing";

type ThreatInfo = z.infer<typeof findRequestSchema>["threatInfo"];

const STATUS_NAMES: Record<number, string> = {
  401: "UNAUTHENTICATED",
  429: "RESOURCE_EXHAUSTED",
  500: "INTERNAL",
  503: "UNAVAILABLE",
};

/** Google's Safe Browsing v4 lookup. */
export const findThreatMatches: Endpoint = {
  method: "POST",
  guards: [rateLimit, bearerOrQueryKey],
  async handle(request, service) {
    const { threatInfo } = await readJson(request, service, findRequestSchema);
    const outcomes = await service.pool.classify(threatInfo.threatEntries, { signal: request.signal });
    record(service, "safeBrowsing", outcomes);
    const matches = outcomes.flatMap((outcome, index) => {
      // The protocol has no error for one entry, and to leave it out would call it safe.
      if ("error" in outcome) throw new ApiError(400, "", `threatEntries[${index}]: ${outcome.error.message}`);
      const { url } = threatInfo.threatEntries[index];
      return outcome.probability >= service.settings.blockFrom ? [matchOf(url, outcome, threatInfo)] : [];
    });
    return Response.json(matches.length > 0 ? { matches } : {});
  },
  errorReply: ({ status, message, headers }) =>
    Response.json(
      { error: { code: status, message, status: STATUS_NAMES[status] ?? "INVALID_ARGUMENT" } },
      { status, headers },
    ),
};

function matchOf(url: string, result: Result, { threatTypes, platformTypes }: ThreatInfo): z.infer<typeof matchSchema> {
  const { link, request } = result.detectors;
  const isAttack = (request?.probability ?? 0) > Math.max(SUSPICIOUS, link?.probability ?? 0);
  const facts = { verdict: result.verdict, probability: String(result.probability), kind: request?.kind };
  return {
    threatType: oneAskedFor(isAttack ? ["MALWARE"] : ["SOCIAL_ENGINEERING", "MALWARE"], threatTypes),
    platformType: oneAskedFor(["ANY_PLATFORM"], platformTypes),
    threatEntryType: "URL",
    // As it was sent, since clients find their entry by it.
    threat: { url },
    threatEntryMetadata: {
      entries: Object.entries(facts).flatMap(([key, value]) => (value ? [{ key: btoa(key), value: btoa(value) }] : [])),
    },
    cacheDuration: "300s",
  };
}

/** The detectors cannot tell Google's types apart, and a client would drop a match of a type that it did not ask for. */
function oneAskedFor(fitting: string[], asked: string[] = []): string {
  const named = asked.filter((type) => !type.endsWith("_UNSPECIFIED"));
  return fitting.find((type) => named.includes(type)) ?? named[0] ?? fitting[0];
}
