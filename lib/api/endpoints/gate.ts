import * as z from "zod";
import { readHost } from "../../core/input/host";
import { ATTACKED, forTheLog, refusalText, reportOn } from "../../guard/report";
import type { Call } from "../call";
import { textReply } from "../openapi";
import { pathOf } from "../path";
import type { RequestHeaders } from "../../core/input/target";
import type { ServerSettings } from "../../settings";
import type { Failure, Result } from "../../core/verdict/result";
import type { Endpoint } from "../endpoint";
import { ApiError, toApiError } from "../errors";
import { GATE_DEADLINE_MS } from "../limits";
import { record } from "../record";
import { CALL_HEADER, type Service } from "../service";

/** Some proxies send the whole URL. Its host is the protected site's own, and is not judged. */
const ORIGIN = /^https?:\/\/[^/?#]*/i;
/** Tell of the call to the gate, not of the visitor. */
const OF_THE_CALL = new Set(["connection", "host", "x-forwarded-uri", "x-sentinel-key", CALL_HEADER]);

const gateHeaders = z.object({
  "X-Sentinel-Decision": z.enum(["pass", "block", "would-block"]),
  "X-Sentinel-Verdict": z.string().describe("The verdict, or error."),
  "X-Sentinel-Score": z.string().describe("The probability to four places, or none."),
  "X-Sentinel-Kind": z.string().describe("The kind of attack, or none."),
  "X-Sentinel-Reference": z.string().describe("Of its line in the log, or none where it passed."),
});

const ASKED = {
  headers: z.object({
    "X-Forwarded-Uri": z.string().meta({
      description: "The visitor's path and query. SENTINEL_GATE_HEADER names another header.",
      example: "/get?file=../../etc/passwd",
    }),
  }),
};
const responses = {
  204: { description: "Let it through.", headers: gateHeaders },
  403: { ...textReply("Block it. The body is for the visitor.", "text/plain"), headers: gateHeaders },
};

export const gate: Endpoint = {
  path: "/api/gate",
  method: "ANY",
  access: "proxy",
  openApi: {
    operationId: "gate",
    summary: "Tell a reverse proxy whether to let a request through",
    description: "It judges the URI, and every other header as the visitor's.",
    request: ASKED,
    responses,
  },
  handle: (request, service, call) => decide(request, service, call),
};

/** The host is in the path, since a visitor can write any header, and some proxies pass their query on. */
export const gateOfHost: Endpoint = {
  path: "/api/gate/{host}",
  method: "ANY",
  access: "proxy",
  openApi: {
    operationId: "gateOfHost",
    summary: "The same, for one of several guarded sites",
    description: "The policy's mode and exemptions for that host apply.",
    request: { ...ASKED, params: z.object({ host: z.string().meta({ example: "site.example" }) }) },
    responses,
  },
  handle: (request, service, call) => decide(request, service, call, pathOf(request.url).split("/").at(-1)),
};

async function decide(request: Request, service: Service, call: Call, named?: string): Promise<Response> {
  const { gateHeader, gateMode, blockFrom } = service.settings;
  // This header alone. A proxy overwrites the one that it sets, and passes a visitor's others through.
  const uri = request.headers.get(gateHeader);
  if (!uri) throw new ApiError(400, "missing-uri", `The proxy must send the request's URI in ${gateHeader}.`);
  const host = (named && readHost(named)) || undefined;
  const mode = service.pool.policy?.modeOf(host) ?? gateMode;

  const url = resourceOf(uri);
  const visit = { url, method: "GET", headers: visitorsHeaders(call, uri, service.settings), guardedHost: host };
  const [outcome] = await service.pool
    .classify([visit], { explain: true, caller: call.client, signal: call, deadlineMs: GATE_DEADLINE_MS })
    .catch((error: Error): Failure[] => {
      // Watching must never turn a visitor away, whatever went wrong.
      if (mode === "watch") return [{ error: toApiError(error, request, service) }];
      throw error;
    });
  record(service, call, [outcome]);
  const passes = !("error" in outcome) && outcome.probability < blockFrom;
  const decision = passes ? "pass" : mode === "watch" ? "would-block" : "block";
  service.metrics.gate.inc({ decision });
  const report = passes ? undefined : reportOn(outcome, { decision, client: call.client, host, url });
  if (report) service.log.warn(forTheLog(report), decision === "block" ? "Blocked." : "Would have blocked.");

  const headers = {
    "X-Sentinel-Decision": decision,
    "X-Sentinel-Reference": report?.reference ?? "none",
    ...headersOf(outcome),
    "Cache-Control": "no-store",
  };
  if (decision !== "block") return new Response(null, { status: 204, headers });
  // Caddy and Traefik show the body to the visitor.
  const asText = { ...headers, "Content-Type": "text/plain; charset=utf-8" };
  return new Response(refusalText(ATTACKED, report!), { status: 403, headers: asText });
}

/** A header's bytes arrive as Latin-1, and the site will read them as UTF-8. */
function asUtf8(value: string): string {
  return /[^\0-\x7f]/.test(value) ? Buffer.from(value, "latin1").toString() : value;
}

function resourceOf(uri: string): string {
  const resource = asUtf8(uri).replace(ORIGIN, "");
  return resource.startsWith("/") ? resource : `/${resource}`;
}

function visitorsHeaders({ headers }: Call, uri: string, { apiKey, gateHeader }: ServerSettings): RequestHeaders {
  const resource = uri.replace(ORIGIN, "");
  const judged: [string, string][] = [];
  for (const [name, value] of headers) {
    if (OF_THE_CALL.has(name) || name === gateHeader.toLowerCase() || value.replace(/^Bearer +/i, "") === apiKey)
      continue;
    // Proxies repeat the URI under other names, where a policy's exemptions for its parameters would not reach it.
    const isCopy = value.replace(ORIGIN, "") === resource;
    judged.push([name, asUtf8(isCopy ? value.slice(0, value.length - resource.length) : value)]);
  }
  return Object.fromEntries(judged);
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
