import { createServer, type Server } from "node:http";
import { logFault } from "../api/errors";
import { MAX_HEADER_BYTES } from "../api/limits";
import { PATHS } from "../api/paths";
import type { Service } from "../api/service";
import { adaptRequest, OTHER_ROUTE } from "./adapt-request";
import type { App } from "./load-app";
import { sendInOneWrite } from "./send-in-one-write";

/** Longer than the minute for which load balancers keep an idle connection, so that they are the ones to close it. */
const KEEP_ALIVE_MS = 75_000;
/** Frees what a client holds that has stopped reading. */
const SILENCE_MS = 300_000;
const SAFETY_HEADERS = new Map([
  ["Referrer-Policy", "no-referrer"],
  ["X-Content-Type-Options", "nosniff"],
  ["X-DNS-Prefetch-Control", "off"],
]);
const ROUTES = new Set<string>(Object.values(PATHS));
/** Called around the clock, so they are logged only at the debug level. */
const PROBES = new Set<string>([PATHS.health, PATHS.metrics]);

/** Hands each request to Next.js, and does what a route handler cannot: it sees the socket, and the reply's end. */
export function createHttpServer(app: App, { settings, log, metrics }: Service): Server {
  const options = { maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: KEEP_ALIVE_MS };
  const server = createServer(options, (request, response) => {
    const started = performance.now();
    const { method } = request;
    // A request line may hold a whole URL, or a star, and Next.js takes neither.
    request.url = request.url!.replace(/^(?:https?:\/\/[^/?]*|\*)\/?/i, "/");
    // Some clients encode the colon. Other spellings stay unknown, or they would pass a proxy's rules for a path.
    const path = request.url!.split("?", 1)[0].replace(/%3a/i, ":");
    // Any other path is a stranger's text, and stays out of logs and labels.
    const route = ROUTES.has(path) ? path : OTHER_ROUTE;
    adaptRequest(request, route, settings);
    response.setHeaders(SAFETY_HEADERS);
    // Pages and scans stream.
    if (route !== OTHER_ROUTE && route !== PATHS.scan) sendInOneWrite(response);

    // Once the server is closing, a busy client would otherwise keep its connection, and the process, alive.
    if (!server.listening) response.setHeader("Connection", "close");
    response.on("close", () => {
      const ms = performance.now() - started;
      // 499 is nginx's status for a client that left.
      const status = response.writableEnded ? response.statusCode : 499;
      metrics.duration.observe({ route, status }, ms / 1000);
      log[PROBES.has(route) ? "debug" : "info"]({ method, route, status, ms: Math.round(ms * 10) / 10 }, "Answered.");
    });
    app(request, response, route).catch((error) => {
      logFault(log, error, "A request failed.");
      response.destroy();
    });
  });
  return server.setTimeout(SILENCE_MS);
}
