import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { freePort } from "../free-port";
import { nginxArguments } from "../nginx-arguments";
import { expect, need, type Running } from "./processes";

export interface Context {
  folder: string;
  run(command: string, args: string[], options?: object): Running;
}

/** Each writes what its program needs around a shipped file, and gives the arguments. */
const ARGUMENTS = {
  nginx: nginxArguments,
  caddy(file: string) {
    writeFileSync(file, `{\n\tadmin off\n\tdefault_bind 127.0.0.1\n}\n${readFileSync(file, "utf8")}`);
    return ["run", "--config", file];
  },
  traefik: (file: string, _: string, port: number) => [
    `--entrypoints.web.address=127.0.0.1:${port}`,
    `--providers.file.filename=${file}`,
    // As behind a load balancer, where a visitor's forwarded headers get through.
    "--entrypoints.web.forwardedheaders.trustedips=127.0.0.1",
    "--global.checknewversion=false",
    "--global.sendanonymoususage=false",
  ],
};

/** Runs a file of deploy/ with only the given texts replaced, on a port of its own. */
export async function startProxy(
  { folder, run }: Context,
  program: keyof typeof ARGUMENTS,
  name: string,
  replacements: Record<string, string>,
  env = {},
): Promise<Running & { port: number }> {
  const port = await freePort();
  const swaps = { "listen 8080": `listen 127.0.0.1:${port}`, ":8080": `:${port}`, ...replacements };
  const pattern = new RegExp(Object.keys(swaps).join("|"), "g");
  const file = join(folder, name);
  writeFileSync(
    file,
    readFileSync(join("deploy", name), "utf8").replace(pattern, (text) => swaps[text]),
  );
  const home = { HOME: folder, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
  const proxy = run(need(program), ARGUMENTS[program](file, folder, port), { cwd: folder, env: { ...home, ...env } });
  await expect(async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect").catch(() => Promise.reject(new Error(proxy.output)));
    socket.destroy();
  }).toPass({ timeout: 30_000 });
  return Object.assign(proxy, { port });
}
