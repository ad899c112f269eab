import type { IncomingMessage, ServerResponse } from "node:http";
import { routeAt } from "../api/endpoints";
import { pathOf } from "../api/path";
import type { Service } from "../api/service";

const SAFETY_HEADERS = new Map([
  ["Referrer-Policy", "no-referrer"],
  ["X-Content-Type-Options", "nosniff"],
  ["X-DNS-Prefetch-Control", "off"],
]);

/** Gives a reply the headers that all have, and logs and times it once it has ended, which no endpoint can see. */
export function watchReply({ method, url }: IncomingMessage, response: ServerResponse, service: Service): void {
  const started = performance.now();
  const path = pathOf(url!);
  const { path: route, isQuiet } = routeAt(path);
  response.setHeaders(SAFETY_HEADERS);
  response.on("close", () => {
    const ms = performance.now() - started;
    // 499 is nginx's status for a client that left.
    const status = response.writableEnded ? response.statusCode : 499;
    service.metrics.duration.observe({ route, status }, ms / 1000);
    // A page's scripts would drown the rest.
    const level = isQuiet || path.startsWith("/_next/") ? "debug" : "info";
    service.log[level]({ method, route, status, ms: Math.round(ms * 10) / 10 }, "Answered.");
  });
}
