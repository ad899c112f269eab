// Installs the proxies, the servers, the application and the tracer that some tests run, unless they are there.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { DEBIAN_PROGRAMS, findProgram, PROGRAMS, PROGRAMS_PREFIX } from "../e2e/find-program";

const lacking = (programs: Record<string, string>): [packageName: string, program: string][] =>
  Object.entries(programs).filter(([, program]) => !findProgram(program));

function asRoot(...command: string[]): void {
  const [program, ...args] = process.getuid?.() === 0 ? command : ["sudo", ...command];
  spawnSync(program, args, { stdio: "inherit" });
}

if (lacking(PROGRAMS).length > 0 && process.platform === "linux") {
  spawnSync("micromamba", ["create", "-qy", "-p", PROGRAMS_PREFIX, "-c", "conda-forge", ...Object.keys(PROGRAMS)], {
    stdio: "inherit",
  });
}

const wanted = lacking(DEBIAN_PROGRAMS);
if (wanted.length > 0 && findProgram("apt-get")) {
  // Debian starts a server as it installs it, open to the network. The tests start their own, on loopback.
  const services = wanted.map(([, program]) => program).filter((program) => program !== "openssl");
  if (services.length > 0 && existsSync("/run/systemd/system")) {
    console.error(`So that they do not start, these services are masked: ${services.join(", ")}.`);
    asRoot("systemctl", "mask", ...services);
  }
  asRoot("apt-get", "update");
  const install = ["apt-get", "install", "--yes", "--no-install-recommends", ...wanted.map(([name]) => name)];
  asRoot("env", "DEBIAN_FRONTEND=noninteractive", ...install);
}

const missing = lacking({ ...PROGRAMS, ...DEBIAN_PROGRAMS }).map(([, program]) => program);
if (missing.length > 0) {
  console.error(`The tests that need ${missing.join(", ")} cannot run. Put them on PATH, or use micromamba and apt.`);
  if (process.env.CI) process.exit(1);
}
