// Installs the locked dependencies unless they are there. Plain JavaScript, because tsx is one of them.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} lockfile
 * @returns {Record<string, { version: string; optional?: boolean }>}
 */
function packagesIn(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {};
}

/** @param {string} folder */
function install(folder) {
  const installed = packagesIn(join(folder, "node_modules/.package-lock.json"));
  const upToDate = Object.entries(packagesIn(join(folder, "package-lock.json"))).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
  if (upToDate) return;
  // Not `npm ci`, which would delete TensorFlow's compiled addon. The build needs the development dependencies,
  // which NODE_ENV=production would leave out. Install scripts only download native parts that are seldom wanted.
  const command = "npm install --include=dev --ignore-scripts --no-save --no-audit --no-fund --no-dry-run";
  const { status } = spawnSync(command, { cwd: folder, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

install(".");
if (process.argv.includes("--tensorflow")) install("tensorflow");
