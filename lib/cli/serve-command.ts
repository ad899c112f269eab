import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST, PACKAGE_ROOT } from "../package-root";
import type { Address, serve } from "../server/serve";

const BUILD_SCRIPT = join(PACKAGE_ROOT, "scripts", "build", "build.ts");

export async function serveCommand(address: Address): Promise<void> {
  // A checkout builds what has changed. An installed package has no sources, and came built.
  if (existsSync(BUILD_SCRIPT)) {
    execFileSync(process.execPath, ["--import", "tsx", BUILD_SCRIPT], { cwd: PACKAGE_ROOT, stdio: "inherit" });
  }
  // The command line ends on any stray error, which a server must not.
  process.removeAllListeners("uncaughtException");
  const built = (await import(pathToFileURL(join(DIST, "serve.js")).href)) as { serve: typeof serve };
  await built.serve(address);
}
