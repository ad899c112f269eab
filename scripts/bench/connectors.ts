import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { findProgram } from "../../e2e/find-program";
import { startAssistant } from "../../e2e/production/assistant";
import { PASSWORD, startDovecot } from "../../e2e/production/dovecot";
import { type Context, SENTINEL } from "../../e2e/production/peers";
import { launch, type Running, SERVE, stopAll, whenReady } from "../../e2e/production/processes";
import { startRspamd } from "../../e2e/production/rspamd";
import { startSquid } from "../../e2e/production/squid";
import { say, spread, timeEach, whole } from "./report";
import { LINKS_A_MAIL, mailsOf } from "./samples";

const COUNT = { links: 5000, mails: 500, singles: 200 };
const AT_ONCE = 16;

const secondsSince = (started: number): number => (performance.now() - started) / 1000;
const sayStart = (name: string, started: number): void =>
  say(`${name}, start to first answer`, `${secondsSince(started).toFixed(2)} s`);

/** Times the first of them one after another, and the rest side by side. */
async function sayPace<Item>(
  name: string,
  items: Item[],
  unit: string,
  ask: (item: Item) => Promise<unknown>,
): Promise<void> {
  say(`${name}, one at a time`, spread(await timeEach(items.slice(0, COUNT.singles), ask)));
  const [rest, started] = [items.slice(COUNT.singles), performance.now()];
  await pLimit(AT_ONCE).map(rest, ask);
  say(
    `${name}, ${AT_ONCE} at once`,
    `${whole(rest.length / secondsSince(started))} ${unit}/s, over ${whole(rest.length)}`,
  );
}

/** Its start includes the server's. */
async function benchRspamd(context: Context, links: string[]): Promise<void> {
  const [first, ...mails] = mailsOf(links.slice(0, COUNT.mails * LINKS_A_MAIL));
  const started = performance.now();
  const { origin } = await whenReady(context.run(process.execPath, SERVE, { env: { PORT: "0", HOST: "" } }));
  const key = process.env.SENTINEL_API_KEY ? `key = "${process.env.SENTINEL_API_KEY}";` : "";
  const rspamd = await startRspamd(context, `url = "${origin}"; ${key}`);
  async function check(mail: string): Promise<void> {
    const failure = (await rspamd.check(mail)).symbols.SENTINEL_FAIL;
    if (failure) throw new Error(`rspamd got no verdict: ${failure.options}`);
  }
  await check(first);
  sayStart("rspamd", started);
  await sayPace("rspamd", mails, "mails", check);
}

async function benchImap(context: Context, links: string[]): Promise<void> {
  const [first, ...mails] = mailsOf(links.slice(0, COUNT.mails * LINKS_A_MAIL));
  const dovecot = await startDovecot(context);
  const env = { SENTINEL_IMAP_PASSWORD: PASSWORD };
  async function timeRun(): Promise<number> {
    const started = performance.now();
    const running = context.run(process.execPath, [SENTINEL, "imap", ...dovecot.args, "--once"], { env });
    await running.closed;
    if (/^sentinel:/m.test(running.output)) throw new Error(/^sentinel:.*/m.exec(running.output)![0]);
    return started;
  }
  dovecot.deliver(first);
  sayStart("imap", await timeRun());
  dovecot.deliver(...mails);
  const seconds = secondsSince(await timeRun());
  say("imap, a backlog, start included", `${whole(mails.length / seconds)} mails/s, over ${whole(mails.length)}`);
}

/** Squid refuses each link once it has the verdict, so none is visited. */
async function benchSquid(context: Context, links: string[]): Promise<void> {
  const [first, ...targets] = links.slice(0, COUNT.links).map((link) => {
    const { hostname, pathname, search } = new URL(link);
    return `http://${hostname}${pathname}${search}`;
  });
  let started = performance.now();
  const helper = context.run(process.execPath, [SENTINEL, "squid"]);
  helper.child.stdin!.write(`0 ${first} -\n`);
  await Promise.race([once(helper.child.stdout!, "data"), helper.closed]);
  sayStart("squid helper", started);
  started = performance.now();
  helper.child.stdin!.end(targets.map((target, channel) => `${channel} ${target} -\n`).join(""));
  if ((await helper.closed)[0] !== 0) throw new Error(helper.output);
  say(
    "squid helper, on a pipe",
    `${whole(targets.length / secondsSince(started))} URLs/s, over ${whole(targets.length)}`,
  );

  const squid = await startSquid(context, { hosts: ["unused.example"] });
  await squid.visit(first);
  await sayPace("through Squid", targets, "requests", squid.visit);
}

async function benchMcp(_: Context, links: string[]): Promise<void> {
  const [first, ...urls] = links.slice(0, COUNT.links);
  const started = performance.now();
  const assistant = await startAssistant(process.env as Record<string, string>);
  const checkUrl = (url: string): Promise<unknown> => assistant.callTool({ name: "check_url", arguments: { url } });
  try {
    await checkUrl(first);
    sayStart("mcp", started);
    await sayPace("mcp check_url", urls, "URLs", checkUrl);
    const mails = mailsOf(links.slice(0, COUNT.singles * LINKS_A_MAIL));
    const times = await timeEach(mails, (message) =>
      assistant.callTool({ name: "check_message", arguments: { message } }),
    );
    say("mcp check_message, one at a time", spread(times));
  } finally {
    await assistant.close();
  }
}

const CONNECTORS = [
  { bench: benchRspamd, peer: "rspamd" },
  { bench: benchImap, peer: "dovecot" },
  { bench: benchSquid, peer: "squid" },
  { bench: benchMcp },
];

/** Each connector through its real peer on loopback, which shares the machine. */
export async function benchConnectors(urls: string[]): Promise<void> {
  const links = urls
    .map((url) => (url.includes("://") ? url : `http://${url}`))
    .filter((url) => /^https?:/.test(url) && URL.canParse(url));
  for (const { bench, peer } of CONNECTORS) {
    if (peer && !findProgram(peer)) {
      say(peer, "not installed");
      continue;
    }
    const [folder, all] = [mkdtempSync(join(tmpdir(), "sentinel-bench-")), [] as Running[]];
    try {
      await bench({ folder, run: (...args) => all[all.push(launch(...args)) - 1] }, links);
    } finally {
      await stopAll(all);
      rmSync(folder, { recursive: true });
    }
  }
}
