// Gives tfjs-node its native library. Its own install script fails on a closed network, so it is skipped.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { requireTensorflow, tensorflowPackage } from "../lib/training/network/tensorflow-package";

const CONDA_VERSION = "2.15.0";
const packageDir = dirname(requireTensorflow.resolve(`${tensorflowPackage}/package.json`));

function run(command: string, args: string[], env: Record<string, string> = {}): void {
  execFileSync(command, args, { cwd: packageDir, env: { ...process.env, ...env }, stdio: ["ignore", 2, 2] });
}

function buildAgainstCondaForge(): void {
  const prefix = join(homedir(), ".cache", "threat-sentinel", `libtensorflow-${CONDA_VERSION}`);
  if (!existsSync(join(prefix, "lib", "libtensorflow.so"))) {
    run("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", `libtensorflow=${CONDA_VERSION}=cpu*`]);
  }
  const deps = join(packageDir, "deps");
  rmSync(deps, { recursive: true, force: true });
  const headers = ["tensorflow", "xla", "tsl"].map((name) => `include/${name}`);
  for (const entry of [...headers, "lib/libtensorflow.so", "lib/libtensorflow_framework.so"]) {
    mkdirSync(dirname(join(deps, entry)), { recursive: true });
    symlinkSync(join(prefix, entry), join(deps, entry));
  }
  run("npx", ["node-pre-gyp", "install", "--build-from-source", "--loglevel=error"], {
    LDFLAGS: `-Wl,-rpath,${join(prefix, "lib")}`,
  });
}

if (!existsSync(join(packageDir, "lib", "napi-v8", "tfjs_binding.node"))) {
  console.error("Setting up TensorFlow's native library, once.");
  // conda-forge's build is newer, and reachable from closed networks that mirror it.
  const isCpuOnLinux = process.platform === "linux" && !tensorflowPackage.endsWith("-gpu");
  if (isCpuOnLinux && spawnSync("micromamba", ["--version"]).status === 0) buildAgainstCondaForge();
  else run("npm", ["run", "install"]);
}
