import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { PATHS } from "../api/paths";
import { BUILD_DIR, PACKAGE_ROOT } from "../package-root";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;
export type App = (request: IncomingMessage, response: ServerResponse, route: string) => Promise<void>;

/** The built Next.js app, as a request handler. The API's routes skip its router, which costs 0.4 ms a call. */
export async function loadApp(): Promise<App> {
  const router = await loadRouter();
  const routes = new Map<string, Handler>();
  for (const path of Object.values(PATHS)) routes.set(path, await loadRoute(path));
  return (request, response, route) => (routes.get(route) ?? router)(request, response);
}

async function loadRouter(): Promise<Handler> {
  const { config } = JSON.parse(await readFile(join(BUILD_DIR, "required-server-files.json"), "utf8"));
  // As Next.js's own standalone server does: the settings are the build's, and no build tool is loaded.
  Object.assign(process.env, {
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config),
  });
  const { default: next } = await import("next");
  // Given the real server, it would take each request that has an Upgrade header (Java sends one), and never answer.
  const app = next({ dir: PACKAGE_ROOT, httpServer: createServer(), webpack: true });
  await app.prepare();
  return app.getRequestHandler();
}

/** A built route handler, called as Next.js documents for deployment adapters. */
async function loadRoute(path: string): Promise<Handler> {
  // Windows allows no colon in a folder's name.
  const folder = path === PATHS.safeBrowsing ? "/api/safe-browsing" : path;
  const { handler } = await createRequire(import.meta.url)(join(BUILD_DIR, "server/app", folder, "route.js"));
  const relativeProjectDir = relative(process.cwd(), PACKAGE_ROOT);
  return (request, response) => handler(request, response, { requestMeta: { relativeProjectDir } });
}
