import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { PACKAGE_ROOT } from "../../lib/package-root";
import { freePort } from "../free-port";
import { type Context, PLAIN_USER, SENTINEL, startPeer } from "./peers";
import type { Running } from "./processes";

export interface Squid extends Running {
  /** The paths that have reached the one site that it can reach. */
  reached: string[];
  /** Asks for a URL, or to CONNECT where that is only a host. Either goes to the site's port. */
  visit(target: string): Promise<{ status: number; page: string }>;
  log(name: "access" | "cache"): string;
}

export interface SquidOptions {
  /** Each is the site on loopback. Any other is refused, so that no name server is asked. */
  hosts: string[];
  /** For the helper, as `NAME=value`. */
  settings?: string;
  edit?(shipped: string): string;
}

/** The command, from a copy in the folder where Squid's user may not read the checkout or Node.js. */
function commandIn(folder: string): string {
  if (spawnSync(process.execPath, [SENTINEL, "--help"], PLAIN_USER).status === 0)
    return `${process.execPath} ${SENTINEL}`;
  const filter = (path: string): boolean => !/\/(darwin|win32)$/.test(path);
  for (const part of [
    "package.json",
    "dist",
    "models/link",
    "node_modules/onnxruntime-node",
    "node_modules/onnxruntime-common",
  ]) {
    cpSync(join(PACKAGE_ROOT, part), join(folder, "package", part), { recursive: true, dereference: true, filter });
  }
  copyFileSync(process.execPath, join(folder, "node"));
  return `${folder}/node ${folder}/package/dist/sentinel.js`;
}

/** Runs deploy/squid.conf with only the command replaced. */
export async function startSquid(
  context: Context,
  { hosts, settings = "", edit = String }: SquidOptions,
): Promise<Squid> {
  const { folder } = context;
  const reached: string[] = [];
  const site = createServer(({ url }, response) => (reached.push(url!), response.end("The site.")));
  await once(site.listen(0, "127.0.0.1").unref(), "listening");
  const [sitePort, port] = [(site.address() as AddressInfo).port, await freePort()];

  const shipped = readFileSync(join(PACKAGE_ROOT, "deploy", "squid.conf"), "utf8");
  const command = `${settings} ${commandIn(folder)} squid`;
  writeFileSync(join(folder, "sentinel.conf"), edit(shipped).replace(/sentinel squid$/m, command));
  mkdirSync(join(folder, "errors"));
  copyFileSync(join(PACKAGE_ROOT, "deploy", "ERR_SENTINEL"), join(folder, "errors", "ERR_SENTINEL"));
  writeFileSync(join(folder, "hosts"), hosts.map((host) => `127.0.0.1 ${host}\n`).join(""));
  writeFileSync(
    join(folder, "squid.conf"),
    `http_port 127.0.0.1:${port}
    visible_hostname localhost
    pid_filename none
    pinger_enable off
    netdb_filename none
    hosts_file ${folder}/hosts
    dns_nameservers 127.0.0.1
    udp_incoming_address 127.0.0.1
    cache deny all
    logfile_rotate 0
    shutdown_lifetime 0 seconds
    error_directory ${folder}/errors
    cache_log ${folder}/cache.log
    logformat verdicts %>Hs %>rd %ea
    access_log stdio:${folder}/access.log verdicts
    include ${folder}/sentinel.conf
    acl on_loopback dstdomain -n ${hosts.join(" ")}
    http_access allow on_loopback
    http_access deny all
    `,
  );
  const squid = await startPeer(context, "squid", ["-N", "-n", `test${port}`, "-f", join(folder, "squid.conf")], port);
  void squid.closed.then(() => site.close());

  const visit: Squid["visit"] = (target) =>
    new Promise((resolve, reject) => {
      const method = target.includes("/") ? "GET" : "CONNECT";
      const path = target.replace(/^(?:http:\/\/)?[^/]+/, `$&:${sitePort}`);
      request({ host: "127.0.0.1", port, method, path })
        .on("response", (response) =>
          text(response).then((page) => resolve({ status: response.statusCode!, page }), reject),
        )
        .on("connect", ({ statusCode }, socket) => (socket.destroy(), resolve({ status: statusCode!, page: "" })))
        .on("error", reject)
        .end();
    });
  const log: Squid["log"] = (name) => readFileSync(join(folder, `${name}.log`), "utf8");
  return Object.assign(squid, { reached, visit, log });
}
