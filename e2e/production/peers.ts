// What the connectors' tests and benchmark share.
import { execFileSync, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DIST } from "../../lib/package-root";
import { findProgram } from "../find-program";
import { HONEST, type launch, PHISHING, type Running } from "./processes";

export interface Context {
  folder: string;
  run: typeof launch;
}

export const SENTINEL = join(DIST, "sentinel.js");
/** Root runs the servers as nobody, since they refuse root, and so one configuration serves every user. */
export const PLAIN_USER: Pick<SpawnOptions, "uid" | "gid"> = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

export function handOver(path: string): void {
  if (PLAIN_USER.uid) execFileSync("chown", ["-hR", `${PLAIN_USER.uid}:${PLAIN_USER.gid}`, path]);
}

/** Starts a server in the folder, and waits for its port. */
export async function startPeer(
  { folder, run }: Context,
  name: string,
  args: string[],
  port: number,
): Promise<Running> {
  handOver(folder);
  const peer = run(findProgram(name)!, args, { cwd: folder, env: { HOME: folder }, ...PLAIN_USER });
  for (; peer.child.exitCode === null && peer.child.signalCode === null; await sleep(20)) {
    const socket = connect(port, "127.0.0.1");
    const isOpen = await once(socket, "connect").then(Boolean, () => false);
    socket.destroy();
    if (isOpen) return peer;
  }
  throw new Error(`${name} did not start: ${peer.output}`);
}

export function mail({
  from = "Ann <ann@wikipedia.org>",
  subject = "Owls",
  body = `The page is ${HONEST}`,
  headers = "",
} = {}): string {
  const text = `${headers}From: ${from}\nTo: bob@example.org\nSubject: ${subject}\n\n${body}\n`;
  return text.replace(/\r?\n/g, "\r\n");
}

export const phish = (subject = "Your account is on hold"): string =>
  mail({ from: "PayPal <service@account-verify.example>", subject, body: `Sign in at ${PHISHING}` });
