import type { ZodType } from "zod";
import type { ApiError } from "./errors";
import { googleErrorReply } from "./google-error";
import { bearerKey, googleKey, type Guard, proxyKey, rateLimit } from "./guards";
import { googleErrorSchema } from "./schemas/safe-browsing";

export const SECURITY_SCHEMES = {
  bearer: { type: "http", scheme: "bearer" },
  query: { type: "apiKey", in: "query", name: "key" },
  proxy: { type: "apiKey", in: "header", name: "X-Sentinel-Key" },
} as const;

/** How an endpoint is guarded, beside what the OpenAPI document says of that. */
export interface Access {
  guards: Guard[];
  /** Where the key may be sent. */
  schemes: (keyof typeof SECURITY_SCHEMES)[];
  /** What each status means. */
  refusals: Record<number, string>;
  /** Where a protocol has an error shape of its own. */
  errors?: { schema: ZodType; reply(error: ApiError): Response };
}

export type AccessName = "open" | "operator" | "client" | "google" | "proxy";

const REFUSALS = {
  400: "The input cannot be judged.",
  401: "The server has an API key, and this is not it.",
  403: "The call comes from another site's page, or names a foreign host.",
  413: "The input is past a size limit.",
  429: "The client is past the rate limit. Retry-After says how long to wait.",
  503: "The queue is full, or a worker stopped. Try again after Retry-After.",
};

export const ACCESS: Record<AccessName, Access> = {
  open: { guards: [], schemes: [], refusals: {} },
  operator: { guards: [bearerKey], schemes: ["bearer"], refusals: { 401: REFUSALS[401] } },
  client: { guards: [rateLimit, bearerKey], schemes: ["bearer"], refusals: REFUSALS },
  google: {
    guards: [rateLimit, googleKey],
    schemes: ["query", "bearer"],
    refusals: {
      ...REFUSALS,
      400: "The input cannot be judged, or the key is wrong.",
      403: "The key is missing, or the call comes from another site's page.",
    },
    errors: { schema: googleErrorSchema, reply: googleErrorReply },
  },
  proxy: {
    // No rate limit: every call comes from the proxy, and a refusal would shut the site or leave it unguarded.
    guards: [proxyKey],
    schemes: ["proxy", "query", "bearer"],
    refusals: { 400: REFUSALS[400], 401: REFUSALS[401], 503: REFUSALS[503] },
  },
};
