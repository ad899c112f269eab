// Installs the locked dependencies unless they are there. Plain JavaScript, because tsx is one of them.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/**
 * @param {string} lockfile
 * @returns {Record<string, { version: string; optional?: boolean }>}
 */
function packagesIn(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {};
}

const installed = packagesIn("node_modules/.package-lock.json");
const upToDate = Object.entries(packagesIn("package-lock.json")).every(
  ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
);

if (!upToDate) {
  // Not `npm ci`, which would delete TensorFlow's compiled addon. The build needs the development
  // dependencies, which NODE_ENV=production would leave out.
  const { status } = spawnSync("npm install --include=dev --no-save --no-audit --no-fund", {
    shell: true,
    stdio: "inherit",
  });
  if (status !== 0) process.exit(status ?? 1);
}
