import { chmodSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PASSWORD, startDovecot, USER } from "./dovecot";
import { mail, phish, SENTINEL } from "./peers";
import { expect, need, test } from "./processes";

function imap(run, args, env = { SENTINEL_IMAP_PASSWORD: PASSWORD }) {
  const running = Object.assign(run(process.execPath, [SENTINEL, "imap", ...args], { env }), {
    stdout: "",
    reports: () =>
      running.stdout
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    subjects: () => running.reports().map(({ source }) => source.subject),
    ended: () => running.closed.then(([status]) => ({ status, output: running.output })),
  });
  running.child.stdout.on("data", (chunk) => (running.stdout += chunk));
  return running;
}

const refusal = (text) => ({ status: 2, output: expect.stringContaining(text) });
const numbered = (count) => Array.from({ length: count }, (_, at) => `Report ${at}`);

const reportOf = (attached) =>
  mail({
    from: "colleague@example.org",
    subject: "Is this real?",
    headers: 'Content-Type: multipart/mixed; boundary="b"\n',
    body: `--b\n\nIt looks odd.\n--b\nContent-Type: message/rfc822\n\n${attached}\n--b--`,
  });

/** Dovecot's settings for an account with only these rights in a folder. */
function withRights(folder, rights) {
  writeFileSync(join(folder, "rights"), rights);
  return `mail_plugins = acl | plugin { | acl = vfile:${folder}/rights | acl_globals_only = yes | }`;
}

test.beforeEach(() => void need("dovecot"));

test("it judges what waits and what arrives, marks it, and leaves it unread", async ({ folder, run }) => {
  const dovecot = await startDovecot({ folder, run });
  dovecot.deliver(reportOf(phish()), mail());
  const watching = imap(run, dovecot.args);
  await expect.poll(() => watching.stdout).toContain("uid 2");
  const subject = `=?utf-8?b?${btoa("\x1b[2J\r\nbenign see http://evil.example")}?=`;
  dovecot.deliver(mail({ subject, body: "The page is https://bit.ly/3xYzAbC" }));
  await expect.poll(() => watching.stdout).toContain("uid 3");
  watching.child.kill();
  expect((await watching.ended()).status).toBe(0);

  expect(watching.stdout.split("\n")).toEqual([
    expect.stringMatching(
      /^malicious +\S+ +uid 1 +service@account-verify\[\.\]example +"Your account is on hold" +reported by colleague@\S+ +hxxp:.*imitates PayPal/,
    ),
    expect.stringMatching(/^benign .*"Owls"/),
    expect.stringMatching(/^(unknown|suspicious) [ -~]*hxxp:\/\/evil\[\.\]example[ -~]*$/),
    "",
  ]);
  expect(await dovecot.flagsIn("INBOX")).toMatchObject({
    "Is this real?": ["sentinel-malicious"],
    Owls: ["sentinel-benign"],
  });
  expect(await imap(run, [...dovecot.args, "--once"]).ended()).toEqual({ status: 0, output: "" });
});

test("nothing is skipped when the server crashes mid-work, renumbers the folder, or the command is killed", async ({
  folder,
  run,
}) => {
  const dovecot = await startDovecot({ folder, run });
  const subjects = numbered(600);
  dovecot.deliver(...subjects.slice(0, 400).map(phish));
  const first = imap(run, [...dovecot.args, "--json"]);
  const holdAtNextLine = () =>
    new Promise((resolve) => first.child.stdout.once("data", () => resolve(first.child.kill("SIGSTOP"))));

  await holdAtNextLine();
  await dovecot.crash().finally(() => first.child.kill("SIGCONT"));
  await expect.poll(() => first.output).toContain("Trying again");
  expect(first.subjects().length).toBeLessThan(400);
  dovecot.deliver(...subjects.slice(400).map(phish));
  for (const name of readdirSync(dovecot.maildir)) {
    if (/^dovecot(\.index|\.list|-uidlist)/.test(name)) rmSync(join(dovecot.maildir, name));
  }
  const held = holdAtNextLine();
  await dovecot.start();
  await held;
  first.child.kill("SIGKILL");
  await first.closed;

  const second = imap(run, [...dovecot.args, "--json", "--once"]);
  expect((await second.ended()).status).toBe(1);
  expect(second.reports()[0].source.uidValidity).not.toBe(first.reports()[0].source.uidValidity);
  expect(new Set([...first.subjects(), ...second.subjects()])).toEqual(new Set(subjects));
  const flags = await dovecot.flagsIn("INBOX");
  // Dovecot saves a new keyword's name after the first marks. If it crashes between, it calls those marks `unknown-0`.
  for (const each of subjects)
    expect(flags[each].filter((flag) => flag !== "unknown-0")).toEqual(["sentinel-malicious"]);
});

test("a message whose line could not be printed is not marked", async ({ folder, run }) => {
  const dovecot = await startDovecot({ folder, run });
  dovecot.deliver(mail());
  const watching = imap(run, dovecot.args);
  watching.child.stdout.destroy();
  expect(await watching.ended()).toEqual(refusal("EPIPE"));
  expect(await dovecot.flagsIn("INBOX")).toEqual({ Owls: [] });
});

test("what is too large, no mail, or beyond the server is an error, and holds up nothing", async ({ folder, run }) => {
  const dovecot = await startDovecot({ folder, run });
  const padding = (mebibytes) => `${" ".repeat(1022)}\n`.repeat(mebibytes * 1024);
  const [lost] = dovecot.deliver(
    mail(),
    mail({ body: padding(65) }),
    "\x01\x02",
    phish().replace("Sign", `${padding(5)}Sign`),
    mail(),
  );
  chmodSync(lost, 0);
  const once = imap(run, [...dovecot.args, "--json", "--once"]);
  expect((await once.ended()).status).toBe(1);
  expect(once.reports().map(({ error, verdict }) => error?.code ?? verdict)).toEqual([
    "unreadable-file",
    "file-too-large",
    "not-a-message",
    "malicious",
    "benign",
  ]);
  expect(await imap(run, [...dovecot.args, "--once"]).ended()).toEqual({ status: 0, output: "" });
});

for (const capability of ["MOVE", "UIDPLUS"]) {
  test(`with ${capability} alone it moves mail, and spares what another has marked as deleted`, async ({
    folder,
    run,
  }) => {
    const dovecot = await startDovecot({ folder, run }, `imap_capability = IMAP4rev1 ${capability}`);
    await dovecot.asUser(async (client) => {
      await client.append("INBOX", mail(), ["\\Deleted"]);
      // As a run leaves it that ended between marking and moving.
      await client.append("INBOX", phish("Marked"), ["Sentinel-Suspicious"]);
      await client.append("INBOX", phish("New"));
    });
    const once = imap(run, [...dovecot.args, "--json", "--once", "--move-flagged-to", "Böse Post"]);
    await once.closed;
    expect(once.subjects()).toEqual(["Owls", "New"]);
    expect(await dovecot.flagsIn("INBOX")).toEqual({ Owls: ["\\Deleted", "sentinel-benign"] });
    expect(await dovecot.flagsIn("Böse Post")).toEqual({
      Marked: ["Sentinel-Suspicious"],
      New: ["sentinel-malicious"],
    });
  });
}

test("it goes on watching a folder that it has emptied", async ({ folder, run }) => {
  const dovecot = await startDovecot({ folder, run });
  const watching = imap(run, [...dovecot.args, "--json", "--move-to", "Done"]);
  await expect.poll(() => watching.output).toContain("Watching");
  for (const subject of numbered(2)) {
    dovecot.deliver(mail({ subject }));
    await expect.poll(() => dovecot.flagsIn("Done")).toHaveProperty([subject], ["sentinel-benign"]);
  }
  expect([watching.subjects(), await dovecot.flagsIn("INBOX")]).toEqual([numbered(2), {}]);
});

test("with neither MOVE nor UIDPLUS, it refuses to move", async ({ folder, run }) => {
  const dovecot = await startDovecot({ folder, run }, "imap_capability = IMAP4rev1");
  expect(await imap(run, [...dovecot.args, "--move-to", "Done"]).ended()).toEqual(refusal("--move-to needs"));
});

test("a folder that keeps no keywords needs --move-to, and a refused move loses nothing", async ({ folder, run }) => {
  const rights = "INBOX owner lrsitek\nDone owner lrsitek\nFull owner lrk\n";
  const dovecot = await startDovecot({ folder, run }, withRights(folder, rights));
  dovecot.deliver(phish("Bad"), mail());
  expect(await imap(run, dovecot.args).ended()).toEqual(refusal("Give --move-to"));

  const refused = imap(run, [...dovecot.args, "--once", "--move-to", "Done", "--move-flagged-to", "Full"]);
  expect((await refused.ended()).output).toContain("refused to move uid 1.");
  expect([await dovecot.flagsIn("INBOX"), await dovecot.flagsIn("Done")]).toEqual([{ Bad: [] }, { Owls: [] }]);
});

test("a token's file is read again at each connection, over STARTTLS, and never printed", async ({ folder, run }) => {
  const dovecot = await startDovecot({ folder, run });
  const file = join(folder, "token");
  writeFileSync(file, "first-token\n");
  const args = [...dovecot.args, "--starttls", "--port", String(dovecot.starttlsPort), "--json"];
  const watching = imap(run, args, { SENTINEL_IMAP_TOKEN_FILE: file });
  await expect.poll(() => watching.output).toContain("Watching INBOX");

  await dovecot.crash();
  dovecot.setToken("the-second-token");
  dovecot.deliver(mail());
  await dovecot.start();
  await expect.poll(() => watching.output).toContain(`refused --user ${USER} with SENTINEL_IMAP_TOKEN_FILE`);
  writeFileSync(file, "the-second-token\n");
  await expect.poll(watching.subjects).toEqual(["Owls"]);
  expect(watching.output).not.toContain("-token");
});

test("it signs in only over TLS that it can verify", async ({ folder, run }) => {
  const dovecot = await startDovecot({ folder, run }, "", "DNS:another.example");
  const env = { SENTINEL_IMAP_PASSWORD: PASSWORD, NODE_TLS_REJECT_UNAUTHORIZED: "0" };
  const starttls = ["--starttls", "--port", String(dovecot.starttlsPort)];
  const withoutAuthority = dovecot.args.slice(0, -2);
  for (const args of [dovecot.args, [...dovecot.args, ...starttls], withoutAuthority]) {
    expect(await imap(run, args, env).ended()).toEqual(refusal("is not trusted"));
  }

  await dovecot.crash();
  const plain = await startDovecot({ folder, run }, "disable_plaintext_auth = no | ssl = no");
  const args = [...plain.args, "--starttls", "--port", String(plain.starttlsPort)];
  expect(await imap(run, args).ended()).toEqual(refusal("STARTTLS"));
});

test("a wrong setting is named", async ({ folder, run }) => {
  const dovecot = await startDovecot({ folder, run });
  const cases = [
    [["--folder", "Nowhere"], undefined, "--folder Nowhere"],
    [["--move-to", "inbox"], undefined, "--move-to must differ"],
    [["--port", String(dovecot.starttlsPort)], undefined, "without --starttls"],
    [["--port", "imaps"], undefined, "--port must"],
    [["--host", "imaps://127.0.0.1"], undefined, "--host must"],
    [["--ca", SENTINEL], undefined, "--ca must"],
    [[], { SENTINEL_IMAP_PASSWORD: "hunter2" }, "with SENTINEL_IMAP_PASSWORD"],
    [[], { SENTINEL_IMAP_PASSWORD_FILE: "hunter2" }, "SENTINEL_IMAP_PASSWORD_FILE names"],
  ];
  for (const [args, env, named] of cases) {
    const ended = await imap(run, [...dovecot.args, ...args], env).ended();
    expect(ended).toEqual(refusal(named));
    expect(ended.output).not.toContain("hunter2");
  }
  // As Notepad saves it.
  writeFileSync(join(folder, "password"), `\uFEFF${PASSWORD}\r\n`);
  const env = { SENTINEL_IMAP_PASSWORD_FILE: join(folder, "password") };
  expect(await imap(run, [...dovecot.args, "--once"], env).ended()).toEqual({ status: 0, output: "" });
});
