import { createServer, type Server } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { Call } from "../api/call";
import { routeAt } from "../api/endpoints";
import { ApiError, errorReply, logFault } from "../api/errors";
import { MAX_HEADER_BYTES, MAX_WATCHED_HEADER_BYTES } from "../api/limits";
import { pathOf } from "../api/path";
import { answer } from "../api/route";
import type { Service } from "../api/service";
import { clientOf, listensOnLoopback } from "./clients";
import { type Pages, prepareForNext } from "./next";
import { watchReply } from "./watch-reply";

/** Longer than the minute for which load balancers keep an idle connection, so that they are the ones to close it. */
const KEEP_ALIVE_MS = 75_000;
/** Frees what a client holds that has stopped reading. */
const SILENCE_MS = 300_000;
/** A path with a final slash is left for Next.js to redirect. */
const API_PATH = /^\/(?:metrics$|api$|(?:api|v\d)\/.*[^/]$)/;
const UNREADABLE = new ApiError(400, "invalid-request", "The request's Host or path is malformed.");

/** Answers the API itself, which is several times as fast as through Next.js, and hands Next.js the pages. */
export function createHttpServer(pages: Pages, service: Service): Server {
  const api = getRequestListener(
    (request, bindings) => {
      const { incoming, outgoing } = bindings as HttpBindings;
      const route = routeAt(pathOf(incoming.url!));
      const call = new Call(clientOf(incoming, route, service.settings), incoming, outgoing);
      call.body = () => incoming.iterator({ destroyOnReturn: false });
      return answer(route, request, service, call);
    },
    // Its clean-up would cut off a client that is still sending, which then sees a reset in place of the refusal.
    { hostname: "localhost", autoCleanupIncoming: false, errorHandler: () => errorReply(UNREADABLE) },
  );

  // A policy may put a host in watch mode at any time.
  const mayWatch = service.settings.gateMode === "watch" || service.settings.policy;
  const maxHeaderSize = mayWatch ? MAX_WATCHED_HEADER_BYTES : MAX_HEADER_BYTES;
  const server = createServer({ maxHeaderSize, keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    watchReply(request, response, service);
    // Once the server is closing, a busy client would otherwise keep its connection, and the process, alive.
    if (!server.listening) response.setHeader("Connection", "close");
    const path = pathOf(request.url!);
    const isPage = path.startsWith("/") && !API_PATH.test(path);
    if (isPage) prepareForNext(request, response, service);
    (isPage ? pages : api)(request, response).catch((error) => {
      logFault(service.log, error, "A request failed.");
      response.destroy();
    });
  });
  // Node would drop the headers past its count in silence, and the gate would not see an attack there.
  server.maxHeadersCount = 0;
  server.once("listening", () => (service.isOnLoopback = listensOnLoopback(server)));
  return server.setTimeout(SILENCE_MS);
}
