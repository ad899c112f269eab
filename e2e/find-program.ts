import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** By conda-forge's packages' names. */
export const PROGRAMS = {
  nginx: "nginx",
  caddy: "caddy",
  traefik: "traefik",
  strace: "strace",
  jupyterlab: "jupyter-lab",
};
/** By Debian's packages' names, since conda-forge has none of the servers. */
export const DEBIAN_PROGRAMS = {
  rspamd: "rspamd",
  "dovecot-imapd": "dovecot",
  squid: "squid",
  openssl: "openssl",
};
/** Where scripts/setup-programs.ts puts those that the machine lacks. */
export const PROGRAMS_PREFIX = join(homedir(), ".cache", "threat-sentinel", "programs");

export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH?.split(delimiter) ?? []), "/usr/sbin", join(PROGRAMS_PREFIX, "bin")];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}
