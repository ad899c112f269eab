import type { IncomingMessage, ServerResponse } from "node:http";
import { pathOf, PATHS } from "../api/paths";
import type { Service } from "../api/service";

const SAFETY_HEADERS = new Map([
  ["Referrer-Policy", "no-referrer"],
  ["X-Content-Type-Options", "nosniff"],
  ["X-DNS-Prefetch-Control", "off"],
]);
const ROUTES = new Set<string>(Object.values(PATHS));
/** Probes and a page's scripts would drown the rest, so they are logged only at the debug level. */
const QUIET = new RegExp(`^(?:${PATHS.health}$|${PATHS.metrics}$|/_next/)`);

/** Gives a reply the headers that all have, and logs and times it once it has ended, which no endpoint can see. */
export function watchReply({ method, url }: IncomingMessage, response: ServerResponse, service: Service): void {
  const started = performance.now();
  const path = pathOf(url!);
  // Any other path is a stranger's text, and stays out of logs and labels.
  const route = ROUTES.has(path) ? path : "other";
  response.setHeaders(SAFETY_HEADERS);
  response.on("close", () => {
    const ms = performance.now() - started;
    // 499 is nginx's status for a client that left.
    const status = response.writableEnded ? response.statusCode : 499;
    service.metrics.duration.observe({ route, status }, ms / 1000);
    const level = QUIET.test(path) ? "debug" : "info";
    service.log[level]({ method, route, status, ms: Math.round(ms * 10) / 10 }, "Answered.");
  });
}
