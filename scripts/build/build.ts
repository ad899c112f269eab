// Builds whatever is not built from these very sources. With --programs, only what Next.js needs beside its own build.
import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { BUILD_DIR, DIST, PACKAGE_ROOT } from "../../lib/package-root";
import { sourceHash } from "./source-hash";

// Each step empties its folder first, so a stamp is there only after a build that finished.
const stamp = `.built-from-${sourceHash(PACKAGE_ROOT)}`;

async function buildOnce(folder: string, build: () => Promise<void> | void): Promise<void> {
  if (existsSync(join(folder, stamp))) return;
  await build();
  writeFileSync(join(folder, stamp), "");
}

function buildPages(): void {
  // A Turbopack build does not run from node_modules. Progress goes to standard error, which `npm pack` leaves alone.
  const next = createRequire(import.meta.url).resolve("next/dist/bin/next");
  const { status } = spawnSync(process.execPath, [next, "build", PACKAGE_ROOT, "--webpack"], {
    stdio: ["ignore", 2, 2],
    env: { ...process.env, NODE_ENV: "production" },
  });
  if (status !== 0) process.exit(status ?? 1);
}

await buildOnce(DIST, async () => (await import("./bundle-programs")).bundlePrograms());
if (!process.argv.includes("--programs")) {
  if (!existsSync(join(DIST, "index.d.ts"))) await (await import("./bundle-programs")).declareTypes();
  await buildOnce(BUILD_DIR, buildPages);
}
