import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import Papa from "papaparse";
import { expect, onTestFinished, test } from "vitest";
import { measuredSchema } from "../lib/measured";

const HONEST = "https://www.wikipedia.org/";
const PHISHING = "http://paypal.com.account-verify.example/signin";
const ATTACK = "/item?id=1' UNION SELECT password FROM users--";

const mbox = (...messages: string[]) => messages.map((each) => `From - Thu Jan  1 00:00:00 2026\n${each}\n\n`).join("");
const mail = (link: string) =>
  `From: ann@wikipedia.org\nSubject: Notes\nMIME-Version: 1.0\n\n>From the notes of our meeting: ${link}`;
const NO_MAIL = "These words have no headers.";

/** An empty URL is refused, once under each label. */
const FILES = {
  "links/test/honest.csv.gz": `url,label\n${HONEST},0\n${HONEST}wiki/Tea,0\nhttps://www.mozilla.org/,0\n,0`,
  "links/test/threats.csv.gz": `url,label\n${PHISHING},1\n,1`,
  "requests/test/shop.csv.gz": Papa.unparse([
    { method: "GET", url: ATTACK, body: "", label: 1 },
    { method: "", url: "search", body: "q=green+tea", label: 0 },
  ]),
  "traffic/urls-test.csv.gz": `url,label\n${HONEST},0`,
  "traffic/requests-test.csv.gz": Papa.unparse(
    ["theme=dark", "id=1' UNION SELECT password FROM users--"].map((Cookie) => ({
      method: "GET",
      url: "/",
      headers: JSON.stringify({ Cookie }),
      body: "",
      label: 0,
    })),
  ),
  "apps/wiki.csv.gz": Papa.unparse(
    [
      ["read", "/", ""],
      ["search", ATTACK, ""],
      ["search", `${ATTACK}&page=2`, ""],
      ["save", "/save", ATTACK],
    ].map(([action, url, body]) => ({ action, method: "POST", url, body, label: 0 })),
  ),
  "messages/test/bad-phishing.mbox.gz": mbox(mail(PHISHING), NO_MAIL),
  "messages/test/honest-personal.mbox.gz": mbox(mail(HONEST), mail(HONEST), mail("https://bit.ly/3xYz1Ab"), NO_MAIL),
};

function measure(files: Record<string, string | undefined>, ...args: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "measure-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [data, out] = [join(folder, "data"), join(folder, "measured.json")];
  for (const [path, text] of Object.entries(files)) {
    if (text === undefined) continue;
    mkdirSync(dirname(join(data, path)), { recursive: true });
    writeFileSync(join(data, path), gzipSync(text));
  }
  const command = ["--import", "tsx", "scripts/measure.ts", "--data", data, "--out", out, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  const report = existsSync(out) ? measuredSchema.parse(JSON.parse(readFileSync(out, "utf8"))) : undefined;
  return { status, stdout, stderr, report };
}

test("prints and writes the figures, and counts what is refused as wrong", () => {
  const { status, stdout, stderr, report } = measure(FILES, "--by-file");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(report.sets).toMatchObject([
    {
      kind: "links",
      rows: { malicious: 2, honest: 4 },
      refused: 2,
      percent: { caught: 50, flagged: 25 },
      parts: [{ name: "Our link detector alone" }, { name: "Our regression alone" }],
      byAge: [
        { name: "Unfamiliar sites with no history", rows: { malicious: 1, honest: 0 }, percent: { caught: 100 } },
      ],
      answeredByRegression: { honest: 75 },
    },
    { kind: "requests", refused: 0, percent: { caught: 100, flagged: 0 } },
    { kind: "traffic", rows: { honest: 1 }, percent: { flagged: 0 } },
    { kind: "request-traffic", percent: { flagged: 50 } },
  ]);
  expect(report.messages).toMatchObject([
    { name: "Phishing", isHonest: false, count: 2, refused: 1, flagged: { count: 1, percent: 50 } },
    { isHonest: true, count: 4, refused: 1, flagged: { count: 1, percent: 25 }, unknown: { count: 1, percent: 25 } },
  ]);
  expect(report.apps).toEqual([{ name: "wiki", actions: 3, broken: 2, brokenAtGate: 1 }]);
  expect(stdout).toContain("caught 50.0%, false alarms 25.00%");
  expect(stdout).toMatch(/threats +malicious +2 +from 0.5 +50.00%/);
  expect(stdout).toContain("Phishing: 2 bad messages, flagged 1 (50.0%)");
});

test.each([
  ["no folder", {}, /There is no data folder .*docs\/data\.md/],
  ["a missing set", { ...FILES, "traffic/urls-test.csv.gz": undefined }, /lacks traffic\/urls-test\.csv\.gz\./],
  ["an empty set", { ...FILES, "traffic/urls-test.csv.gz": "url,label\n" }, /urls-test\.csv\.gz holds no honest row/],
  ["an empty mailbox", { ...FILES, "messages/test/bad-scam.mbox.gz": "" }, /bad-scam\.mbox\.gz .* holds no message/],
])("says what is wrong with %s, and writes nothing", (_name, files, message) => {
  expect(measure(files)).toMatchObject({ status: 1, stderr: expect.stringMatching(message), report: undefined });
});
