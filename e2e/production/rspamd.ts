import { createSocket } from "node:dgram";
import { once } from "node:events";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../lib/package-root";
import { freePort } from "../free-port";
import { type Context, startPeer } from "./peers";
import type { Running } from "./processes";

export interface Checked {
  action: string;
  symbols: Record<string, { score: number; options?: string[] }>;
}

export interface Rspamd extends Running {
  /** The envelope is given as rspamd's protocol has it: `IP`, `From` and `Helo`. */
  check(message: string | Uint8Array<ArrayBuffer>, envelope?: Record<string, string>): Promise<Checked>;
}

/** Knows no name, so that rspamd asks no other. */
async function startNameServer(): Promise<number> {
  const server = createSocket("udp4").bind(0, "127.0.0.1").unref();
  server.on("message", (query, { port, address }) => {
    const NO_SUCH_NAME = 0x8183;
    query.writeUInt16BE(NO_SUCH_NAME, 2);
    server.send(query, port, address);
  });
  await once(server, "listening");
  return server.address().port;
}

/** Only the sender checks and the shipped plugin, with `settings` as its section. `records` are the TXT records of DNS. */
async function configureRspamd(
  folder: string,
  settings: string,
  records: Record<string, string> = {},
): Promise<{ file: string; port: number }> {
  const [file, port] = [join(folder, "rspamd.conf"), await freePort()];
  mkdirSync(join(folder, "plugins.d"), { recursive: true });
  copyFileSync(join(PACKAGE_ROOT, "deploy", "rspamd.lua"), join(folder, "plugins.d", "sentinel.lua"));
  // The whole list of endings takes seconds to compile.
  writeFileSync(join(folder, "endings"), "com\norg\nexample\n");
  const fakes = Object.entries(records).map(([name, text]) => ({ name, type: "txt", replies: [text] }));
  writeFileSync(
    file,
    `options {
      filters = "dkim"; url_tld = "${folder}/endings"; tempdir = "${folder}"; hs_cache_dir = "${folder}";
      pidfile = "${folder}/pid"; disable_hyperscan = true; disable_monitoring = true; task_timeout = 60s;
      dns { nameserver = ["127.0.0.1:${await startNameServer()}"]; fake_records = ${JSON.stringify(fakes)}; }
    }
    lang_detection { languages = "${folder}/none"; }
    logging { type = "console"; level = "warning"; }
    actions { reject = 15; add_header = 6; greylist = 4; }
    worker "normal" { bind_socket = "127.0.0.1:${port}"; count = 1; }
    modules {
      ${["spf", "dmarc", "arc"].map((name) => `path = "$PLUGINSDIR/${name}.lua";`).join(" ")}
      try_path = "${folder}/plugins.d/";
    }
    spf {} dkim {} dmarc {} arc {}
    sentinel { ${settings} }
    `,
  );
  return { file, port };
}

export async function startRspamd(
  context: Context,
  settings: string,
  records?: Record<string, string>,
): Promise<Rspamd> {
  const { file, port } = await configureRspamd(context.folder, settings, records);
  const args = ["--no-fork", "--config", file, ...["DBDIR", "RUNDIR"].map((name) => `--var=${name}=${context.folder}`)];
  const check: Rspamd["check"] = async (body, envelope) => {
    const headers = { IP: "198.51.100.7", Helo: "out.sender.example", From: "bounce@sender.example", ...envelope };
    return (await fetch(`http://127.0.0.1:${port}/checkv2`, { method: "POST", body, headers })).json();
  };
  return Object.assign(await startPeer(context, "rspamd", args, port), { check });
}
