// Builds everything, unless it is built from these very sources.
import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { BUILD_DIR, DIST, PACKAGE_ROOT } from "../../lib/package-root";
import { sourceHash } from "./source-hash";

// Each step empties its folder first, so a stamp is there only after a build that finished.
const stamp = `.built-from-${sourceHash(PACKAGE_ROOT)}`;
const stamps = [DIST, BUILD_DIR].map((folder) => join(folder, stamp));

if (!stamps.every(existsSync)) {
  const { bundlePrograms, declareTypes } = await import("./bundle-programs");
  await bundlePrograms();
  declareTypes();
  // A Turbopack build does not run from node_modules. Progress goes to standard error, which `npm pack` leaves alone.
  const next = createRequire(import.meta.url).resolve("next/dist/bin/next");
  const { status } = spawnSync(process.execPath, [next, "build", PACKAGE_ROOT, "--webpack"], {
    stdio: ["ignore", 2, 2],
    env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
  });
  if (status !== 0) process.exit(status ?? 1);
  for (const path of stamps) writeFileSync(path, "");
}
