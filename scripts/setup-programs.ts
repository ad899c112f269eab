// Installs the proxies, the application and the tracer that some tests run, from conda-forge, unless they are there.
import { spawnSync } from "node:child_process";
import { findProgram, PROGRAMS, PROGRAMS_PREFIX } from "../e2e/find-program";

const missing = (): string[] => Object.values(PROGRAMS).filter((name) => !findProgram(name));

if (missing().length > 0 && process.platform === "linux") {
  spawnSync("micromamba", ["create", "-qy", "-p", PROGRAMS_PREFIX, "-c", "conda-forge", ...Object.keys(PROGRAMS)], {
    stdio: "inherit",
  });
}

if (missing().length > 0) {
  console.error(`The tests that need ${missing().join(", ")} cannot run. Put them on PATH, or install micromamba.`);
  if (process.env.CI) process.exit(1);
}
