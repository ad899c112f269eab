import { subscribe } from "node:diagnostics_channel";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import { Call } from "../api/call";
import { routeAt } from "../api/endpoints";
import { pathOf } from "../api/path";
import { CALL_HEADER, type Service } from "../api/service";
import { BUILD_DIR, PACKAGE_ROOT } from "../package-root";
import { clientOf, listensOnLoopback } from "./clients";
import { watchReply } from "./watch-reply";

export type Pages = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

type RequestStart = { request: IncomingMessage; response: ServerResponse; server: Server };

/** The built Next.js app, as a request handler for this project's own server. */
export async function loadPages(): Promise<Pages> {
  const { config } = JSON.parse(await readFile(join(BUILD_DIR, "required-server-files.json"), "utf8"));
  // As Next.js's own standalone server does: the settings are the build's, and no build tool is loaded.
  Object.assign(process.env, {
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config),
    SENTINEL_OWN_SERVER: "1",
  });
  const { default: next } = await import("next");
  // Given the real server, it would take each request that has an Upgrade header (Java sends one), and never answer.
  const app = next({ dir: PACKAGE_ROOT, httpServer: createServer(), webpack: true });
  await app.prepare();
  return app.getRequestHandler();
}

/** Under `next dev` and `next start` the server is Next.js's, and Node shows each request here before it has it. */
export function watchNextServer(service: Service): void {
  subscribe("http.server.request.start", (message) => {
    const { request, response, server } = message as RequestStart;
    service.isOnLoopback ??= listensOnLoopback(server);
    watchReply(request, response, service);
    prepareForNext(request, response, service);
  });
}

export function prepareForNext(request: IncomingMessage, response: ServerResponse, service: Service): void {
  const id = (request.headers[CALL_HEADER] = crypto.randomUUID());
  const client = clientOf(request, routeAt(pathOf(request.url!)), service.settings);
  service.callsToNext.set(id, new Call(client, request, response));
  response.on("close", () => service.callsToNext.delete(id));
  // To this, Next.js answers 200 without calling the route, which would open the gate to anyone.
  delete request.headers["x-middleware-prefetch"];
}
