import { isPoolError } from "../../pool/pool-error";
import type { Failure, Result } from "../../verdict/result";
import { ApiError } from "../errors";
import { bearerOrQueryKey } from "../guards";
import { record } from "../record";
import type { Endpoint } from "../route";

/** Some proxies send the whole URL. Its host is the protected site's own, and is not on trial. */
const ORIGIN = /^https?:\/\/[^/?#]*/i;

/** Tells a reverse proxy whether to let a request through: 204 or 403. */
export const gate: Endpoint = {
  // No rate limit: every call comes from the proxy, and a refusal would shut the site or leave it unguarded.
  guards: [bearerOrQueryKey],
  async handle(request, service) {
    const { gateHeader, gateMode, blockFrom } = service.settings;
    // This header alone. A proxy overwrites the one that it sets, and passes a visitor's others through.
    const uri = request.headers.get(gateHeader);
    if (!uri) throw new ApiError(400, "missing-uri", `The proxy must send the request's URI in ${gateHeader}.`);

    const [outcome] = await service.pool
      .classify([{ url: pathOf(uri), method: "GET" }], { signal: request.signal })
      .catch((error: Error): Failure[] => {
        // Watching must never turn a visitor away, not even when the queue is full.
        if (gateMode === "watch" && isPoolError(error)) return [{ error }];
        throw error;
      });
    record(service, "gate", [outcome]);
    const passes = !("error" in outcome) && outcome.probability < blockFrom;
    const decision = passes ? "pass" : gateMode === "watch" ? "would-block" : "block";
    service.metrics.gate.inc({ decision });
    const headers = { "X-Sentinel-Decision": decision, ...headersOf(outcome), "Cache-Control": "no-store" };
    // No body: Caddy and Traefik would show it to the visitor.
    return new Response(null, { status: decision === "block" ? 403 : 204, headers });
  },
};

function pathOf(uri: string): string {
  // A header's bytes arrive as Latin-1, and the site will read them as UTF-8.
  const resource = Buffer.from(uri, "latin1").toString().replace(ORIGIN, "");
  return resource.startsWith("/") ? resource : `/${resource}`;
}

/** All are always sent, so that a proxy that copies them to the site overwrites any that a visitor made up. */
function headersOf(outcome: Result | Failure): Record<string, string> {
  const result = "error" in outcome ? undefined : outcome;
  return {
    "X-Sentinel-Verdict": result?.verdict ?? "error",
    "X-Sentinel-Score": result?.probability.toFixed(4) ?? "none",
    "X-Sentinel-Kind": result?.detectors.request?.kind ?? "none",
  };
}
