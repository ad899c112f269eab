import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { codesOf, eml, FAILED } from "../lib/core/verdict/message/fixtures";
import { createClassifier } from "../lib/index";

const folder = mkdtempSync(join(tmpdir(), "message-model-"));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const mbox = (name, write) =>
  save(name, Array.from({ length: 40 }, (_, n) => `From a@b Mon Jan  4 09:00:00 2027\n${eml(write(n))}\n\n`).join(""));
const train = (...options) =>
  spawnSync(process.execPath, ["--import", "tsx", "scripts/train-message.ts", ...options], { encoding: "utf8" });

async function judge(options, ...mails) {
  const classifier = await createClassifier(options);
  const results = await Promise.all(mails.map((mail) => classifier.classifyMessage(eml(mail))));
  await classifier.close();
  return results;
}

// A campaign in words that no public mail has, and a firm's own notes.
const campaign = (n) => ({
  from: `Harbour Office <desk${n}@harbour-office-${n}.net>`,
  subject: `Mooring berth ${n} forfeited`,
  text: `Skipper, your mooring berth is forfeited at the next tide unless the harbour levy reaches our purser.`,
});
const note = (n) => ({
  from: `Ann <ann@boatyard-${n}.net>`,
  subject: `Varnish, coat ${n}`,
  text: "The varnish is dry, so the mast can be stepped on Friday if the crane is free.",
});
const mail = ["--honest", mbox("notes.mbox", note), "--bad", mbox("reported.mbox", campaign)];
const SCAM = {
  from: "Grace <grace.widow@gmail.com>",
  subject: "Donation to you",
  headers: ["Reply-To: grace.fund@yahoo.com"],
  text: "Dear beloved, I am a dying widow and wish to donate my late husband's fund of $5,500,000 to you for charity.",
};

test("a model that is taught a campaign flags it, keeps what it knew, and says what it came from", async () => {
  const out = join(folder, "taught");
  const [before] = await judge({}, campaign(99));
  expect(train(...mail, "--out", out)).toMatchObject({ status: 0, stdout: expect.stringContaining("bad-reported") });

  const after = await judge({ messageModel: out }, campaign(99), SCAM, note(99));
  expect([before, ...after].map(({ probability }) => probability >= 0.5)).toEqual([false, true, true, false]);
  expect(after[0].words.join()).toMatch(/mooring|forfeited/);
  const cardOf = (bundle) => JSON.parse(readFileSync(join(bundle, "card.json"), "utf8"));
  expect(cardOf(out)).toMatchObject({
    taughtFrom: cardOf("models/message").version,
    data: [{ rows: 40 }, { rows: 40 }],
  });
}, 180_000);

test("training anew gives the same bundle from the same seed", () => {
  const links = save("links.csv", "url,label\nhttps://www.ikea.com/,0\nhttps://baeckerei-brandt.de/brot,0\n");
  const [first, second] = ["first", "second"].map((name) => {
    expect(train("--anew", ...mail, "--links", links, "--out", join(folder, name)).status).toBe(0);
    return JSON.parse(readFileSync(join(folder, name, "card.json"), "utf8"));
  });
  expect(second.files).toEqual(first.files);
  expect(first.folds).toContainEqual({ kind: "honest-notes", count: 40, flagged: 0, unknown: expect.any(Number) });
}, 300_000);

test.each([
  [["--bad", join(folder, "absent.mbox")], "does not exist"],
  [["--bad", save("list.txt", "https://example.org/\n")], "holds no e-mail"],
  [[], "Name some mail"],
])(
  "%j is refused",
  (options, message) => {
    const run = train(...options, "--out", join(folder, "refused"));
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  },
  60_000,
);

test("a message.json that release 0.4.0 fitted still gives its scores, as a file or in a folder", async () => {
  mkdirSync(join(folder, "old"));
  const weights = { "unfamiliar-sender": 1.5, unauthenticated: 1, unsigned: 0.5, "dmarc-failed": 2, "risky-link": 0.4 };
  const file = save("old/message.json", JSON.stringify({ bias: -4, weights }));
  for (const messageModel of [file, join(folder, "old")]) {
    const [message] = await judge({ messageModel }, { from: "ann@hartwell-joinery.net", results: [FAILED] });
    expect(message.probability).toBeCloseTo(1 / (1 + Math.exp(-1)));
    expect(codesOf(message)).toEqual(["dmarc-failed", "unfamiliar-sender", "unauthenticated"]);
  }
});

test("the shipped model was fitted with the shipped link model", () => {
  const [message, link] = ["message", "link"].map((name) =>
    JSON.parse(readFileSync(`models/${name}/card.json`, "utf8")),
  );
  expect(message.linkModel).toBe(link.version);
});
