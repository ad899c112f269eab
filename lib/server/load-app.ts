import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import { BUILD_DIR, PACKAGE_ROOT } from "../package-root";

export type App = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** The built Next.js app, as a request handler. */
export async function loadApp(): Promise<App> {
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
