import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { leavesOf } from "../../core/document";
import { readFiles } from "../../readers/read-file";
import { filesBelow } from "./folder";

const mail = (host) => `Subject: Hello\n\nSee https://${host}.example/\n`;

function folderOf(files: Record<string, string>) {
  const root = fs.mkdtempSync(join(tmpdir(), "folder-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(name.endsWith("/") ? join(root, name) : dirname(join(root, name)), { recursive: true });
    if (!name.endsWith("/")) fs.writeFileSync(join(root, name), content);
  }
  return root;
}

/** `meanwhile` runs after each file. */
async function scanned(root, meanwhile?, stop = new AbortController().signal) {
  async function* files() {
    for await (const file of filesBelow(root, stop)) {
      yield file;
      meanwhile?.();
      meanwhile = undefined;
    }
  }
  const chunks = [];
  for await (const chunk of readFiles(files())) chunks.push(chunk);
  const rows = leavesOf(chunks.flat().filter((entry) => "source" in entry)).map(
    ({ source, submission, error }) => `${source.file.slice(root.length + 1)} ${submission?.url ?? `!${error.code}`}`,
  );
  return { rows, chunks };
}

test("every file below it is read in the order of the names, and small ones share a chunk", async () => {
  const root = folderOf({
    "b/z.txt": "z.example",
    "b/.a/y": "y.example",
    "c.txt": "No link.",
    "a.txt": "a.example",
    "d/": "",
  });
  const { rows, chunks } = await scanned(root);
  expect(rows).toEqual(["a.txt a.example", "b/.a/y y.example", "b/z.txt z.example", "c.txt !skipped"]);
  expect(chunks).toHaveLength(1);
});

test("a folder without a file is not clean", async () => {
  expect((await scanned(folderOf({ "empty/": "" }))).rows).toEqual([" !no-url-found"]);
});

test.runIf(process.platform === "linux")(
  "links, pipes and odd names neither stop it nor go without a row",
  async () => {
    const [root, outside] = [folderOf({ "sub/a": "a.example" }), folderOf({ b: "b.example" })];
    const links = {
      dangling: "nowhere",
      file: join(outside, "b"),
      outside,
      self: "self",
      "sub/up": "..",
      zeros: "/dev/zero",
    };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, join(root, name));
    execFileSync("mkfifo", [join(root, "pipe")]);
    fs.writeFileSync(Buffer.from(`${root}/\xff`, "latin1"), "c.example");
    fs.writeFileSync(join(root, "é"), "d.example");
    expect((await scanned(root)).rows).toEqual([
      ...["dangling !unreadable-file", "file b.example", "outside !unreadable-file", "pipe !skipped"],
      ...[
        "self !unreadable-file",
        "sub/a a.example",
        "sub/up !skipped",
        "zeros !skipped",
        "é d.example",
        "\ufffd c.example",
      ],
    ]);
  },
);

test("a file or a folder that cannot be opened costs only itself", async () => {
  const root = folderOf({ a: "a.example", b: "b.example", "c/x": "x.example", d: "d.example" });
  const { rows } = await scanned(root, () =>
    ["b", "c"].forEach((name) => fs.rmSync(join(root, name), { recursive: true })),
  );
  expect(rows).toEqual(["a a.example", "b !unreadable-file", "c/ !unreadable-file", "d d.example"]);
});

test("a scan that is stopped says that the rest was not read", async () => {
  const stop = new AbortController();
  const { rows } = await scanned(folderOf({ a: "a.example", b: "b.example" }), () => stop.abort(), stop.signal);
  expect(rows).toEqual(["a a.example", " !stopped"]);
});

test("of a Maildir, the mail of each folder is read, and no index or unfinished delivery", async () => {
  const root = folderOf({
    ...{ "cur/2.host:2,S": mail("two"), "new/1.host": mail("one"), "new/3.host": mail("three"), "tmp/4.host": "Subj" },
    ...{
      ".Junk/cur/5.host:2,": mail("five"),
      ".Junk/new/": "",
      ".Junk/maildirfolder": "",
      ".Junk/dovecot.index": "\0\0",
    },
    ...{
      "dovecot-uidlist": "3 V1 N4\n1 :1.host.example.org",
      "courierimapkeywords/:list": "a",
      courierimapuiddb: "1 1 4",
    },
    ...{ subscriptions: "Junk", "notes.txt": "note.example" },
  });
  const { rows, chunks } = await scanned(root);
  expect(rows).toEqual([
    ...["new/1.host https://one.example/", "cur/2.host:2,S https://two.example/", "new/3.host https://three.example/"],
    ...[".Junk/cur/5.host:2, https://five.example/", "notes.txt note.example"],
  ]);
  expect(chunks.flat().filter((entry) => "items" in entry)).toHaveLength(4);
});

test("a mail that is renamed during the scan is read once, and one that is deleted is an error", async () => {
  const root = folderOf({
    "new/1": mail("one"),
    "new/2": mail("two"),
    "cur/3:2,": mail("three"),
    "new/4": mail("four"),
  });
  const { rows } = await scanned(root, () => {
    const moves = { "new/1": "cur/1:2,S", "new/2": "cur/2:2,S", "cur/3:2,": "cur/3:2,FS" };
    for (const [from, to] of Object.entries(moves)) fs.renameSync(join(root, from), join(root, to));
    fs.rmSync(join(root, "new/4"));
  });
  expect(rows).toEqual([
    ...["new/1 https://one.example/", "cur/2:2,S https://two.example/", "cur/3:2,FS https://three.example/"],
    "new/4 !unreadable-file",
  ]);
});
