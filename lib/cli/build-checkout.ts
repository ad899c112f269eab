import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../package-root";

const BUILD_SCRIPT = join(PACKAGE_ROOT, "scripts", "build", "build.ts");

/** A checkout builds what has changed. An installed package has no sources, and came built. */
export async function buildCheckout(...options: string[]): Promise<void> {
  if (!existsSync(BUILD_SCRIPT)) return;
  const args = ["--import", "tsx", BUILD_SCRIPT, ...options];
  const [status] = await once(spawn(process.execPath, args, { cwd: PACKAGE_ROOT, stdio: ["ignore", 2, 2] }), "exit");
  if (status !== 0) throw new Error("The build failed.");
}
