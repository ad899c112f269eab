import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** By their packages' names. */
export const PROGRAMS = {
  nginx: "nginx",
  caddy: "caddy",
  traefik: "traefik",
  strace: "strace",
  jupyterlab: "jupyter-lab",
};
/** Where scripts/setup-programs.ts puts those that the machine lacks. */
export const PROGRAMS_PREFIX = join(homedir(), ".cache", "threat-sentinel", "programs");

export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH?.split(delimiter) ?? []), "/usr/sbin", join(PROGRAMS_PREFIX, "bin")];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}
