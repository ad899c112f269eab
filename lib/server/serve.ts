import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import nextConfig from "../../next.config.js";
import { PROJECT_DIR, runNext } from "./run-next";
import { sourceHash } from "./source-hash";

export interface Address {
  port?: number | string;
  host?: string;
}

/** Builds the app unless it is built from these very sources, then serves it until a signal stops it. */
export async function serve({
  port = process.env.PORT || 3000,
  host = process.env.HOST || "127.0.0.1",
}: Address = {}): Promise<void> {
  // A build empties its folder first, so the stamp is there only after one that finished.
  const stamp = join(PROJECT_DIR, nextConfig.distDir!, `built-from-${sourceHash(PROJECT_DIR)}`);
  if (!existsSync(stamp)) {
    // Turbopack's build cannot find onnxruntime-node when the app runs from node_modules.
    await runNext("build", ["--webpack"]);
    writeFileSync(stamp, "");
  }
  await runNext("start", ["--port", String(port), "--hostname", host]);
}
