import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ImapFlow } from "imapflow";
import { freePort } from "../free-port";
import { type Context, handOver, PLAIN_USER, startPeer } from "./peers";
import { childrenOf, type Running } from "./processes";

export const USER = "reports@example.org";
export const PASSWORD = 'pass "wörd" 1';

export interface Dovecot {
  /** How `sentinel imap` reaches it. */
  args: string[];
  ca: string;
  starttlsPort: number;
  maildir: string;
  start(): Promise<void>;
  /** Ends it and its sessions without a word, as a crash would. */
  crash(): Promise<void>;
  /** Puts messages into INBOX as a mail server would, and gives their files. */
  deliver(...messages: (string | Uint8Array)[]): string[];
  setToken(token: string): void;
  asUser<T>(work: (client: ImapFlow) => Promise<T>): Promise<T>;
  /** The flags of each message in a folder, by its subject. */
  flagsIn(folder: string): Promise<Record<string, string[]>>;
}

/** Dovecot 2.3 with one account, and a certificate for 127.0.0.1 that is its own authority. */
export async function startDovecot(context: Context, settings = "", certifiedAs = "IP:127.0.0.1"): Promise<Dovecot> {
  const { folder } = context;
  const [port, starttlsPort] = [await freePort(), await freePort()];
  const [ca, maildir, file] = ["certificate.pem", "Maildir", "dovecot.conf"].map((name) => join(folder, name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test -keyout key.pem";
  const openssl = [...request.split(" "), "-out", ca, "-addext", `subjectAltName=${certifiedAs}`];
  execFileSync("openssl", openssl, { cwd: folder, stdio: "pipe" });
  for (const part of ["new", "cur", "tmp"]) mkdirSync(join(maildir, part), { recursive: true });
  const setToken = (token: string): void => writeFileSync(join(folder, "tokens"), `${USER}:{PLAIN}${token}\n`);
  setToken("first-token");
  writeFileSync(join(folder, "passwords"), `${USER}:{PLAIN}${PASSWORD}\n`);
  const [user, group] = ["-un", "-gn"].map((option) => String(execFileSync("id", [option], PLAIN_USER)).trim());
  const config = `
    base_dir = ${folder}/run | state_dir = ${folder}/state | log_path = /dev/stderr
    protocols = imap | listen = 127.0.0.1
    default_internal_user = ${user} | default_login_user = ${user} | default_internal_group = ${group}
    ssl = required | ssl_cert = <${ca} | ssl_key = <${folder}/key.pem
    auth_mechanisms = plain xoauth2 | auth_failure_delay = 0 | first_valid_uid = 1
    mail_location = maildir:${maildir} | mail_fsync = never
    passdb { | driver = passwd-file | mechanisms = plain | args = ${folder}/passwords | }
    passdb { | driver = passwd-file | mechanisms = xoauth2 | args = ${folder}/tokens | }
    userdb { | driver = static | args = uid=${user} gid=${group} home=${folder} | }
    service anvil { | chroot = | unix_listener anvil-auth-penalty { | mode = 0 | } | }
    service imap-login { | chroot =
      inet_listener imap { | port = ${starttlsPort} | } | inet_listener imaps { | port = ${port} | }
    }
    ${settings}
  `;
  writeFileSync(file, config.replaceAll(" | ", "\n"));

  let [running, delivered]: [Running?, number?] = [];
  const dovecot: Dovecot = {
    args: ["--host", "127.0.0.1", "--port", String(port), "--user", USER, "--ca", ca],
    ca,
    starttlsPort,
    maildir,
    setToken,
    start: async () => void (running = await startPeer(context, "dovecot", ["-F", "-c", file], starttlsPort)),
    async crash() {
      // Held still, it cannot replace or collect its children, so their ids stay theirs.
      running!.child.kill("SIGSTOP");
      for (const pid of childrenOf(running!)) process.kill(pid, "SIGKILL");
      running!.child.kill("SIGKILL");
      await running!.closed;
    },
    deliver(...messages) {
      const names = messages.map(() => `${1_800_000_000 + (delivered = (delivered ?? 0) + 1)}.test`);
      names.forEach((name, index) => writeFileSync(join(maildir, "tmp", name), messages[index]));
      handOver(join(maildir, "tmp"));
      for (const name of names) renameSync(join(maildir, "tmp", name), join(maildir, "new", name));
      return names.map((name) => join(maildir, "new", name));
    },
    async asUser(work) {
      const [auth, tls] = [{ user: USER, pass: PASSWORD }, { ca: readFileSync(ca) }];
      const client = new ImapFlow({ host: "127.0.0.1", port, secure: true, auth, tls, logger: false });
      await client.connect();
      return work(client).finally(() => client.logout());
    },
    flagsIn: (name) =>
      dovecot.asUser(async (client) => {
        await client.mailboxOpen(name, { readOnly: true });
        const all = await client.fetchAll("1:*", { flags: true, envelope: true }, { uid: true });
        return Object.fromEntries(
          all.map(({ envelope, flags }) => [envelope!.subject, [...flags!].filter((flag) => flag !== "\\Recent")]),
        );
      }),
  };
  await dovecot.start();
  return dovecot;
}
