import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createClassifier } from "../index";
import { sha256 } from "./bundle-files";

const PATIENTLY = { timeout: 30_000, interval: 20 };
const OTHER = "lib/host/reference/format-1-link";
const URL = "https://sign-in.garden-shop.top/verify";
const versionIn = (folder) => JSON.parse(readFileSync(join(folder, "card.json"), "utf8")).version;

async function start() {
  const folder = mkdtempSync(join(tmpdir(), "bundle-"));
  cpSync("models/link", folder, { recursive: true });
  const warn = vi.fn();
  const classifier = await createClassifier({ linkModel: folder, warn });
  onTestFinished(() => classifier.close().then(() => rmSync(folder, { recursive: true })));
  const served = (from) => vi.waitFor(() => expect(classifier.models.link.version).toBe(versionIn(from)), PATIENTLY);
  return { folder, warn, classifier, served };
}

test("a bundle that is written over is served, and a scan that is under way keeps its own", async () => {
  const { folder, classifier, served } = await start();
  const content = Array.from({ length: 3000 }, (_, index) => `${URL}/${index}`).join("\n");
  const scan = classifier.scan({ name: "list.txt", content });
  const rows = (await scan.next()).value.rows;

  cpSync(OTHER, folder, { recursive: true });
  await served(OTHER);
  const other = await createClassifier({ linkModel: OTHER });
  expect(await classifier.classify(URL)).toEqual(await other.classify(URL));
  await other.close();

  for await (const batch of scan) rows.push(...batch.rows);
  expect([rows.length, ...new Set(rows.map(({ models }) => models.link))]).toEqual([3000, versionIn("models/link")]);
});

test("a message model is replaced as the others are", async () => {
  const folder = mkdtempSync(join(tmpdir(), "bundle-"));
  writeFileSync(join(folder, "message.json"), '{"bias": 3, "weights": {}}');
  const classifier = await createClassifier({ messageModel: folder });
  onTestFinished(() => classifier.close().then(() => rmSync(folder, { recursive: true })));
  const mail = "From: ann@gmail.com\nSubject: Lunch\n\nSee you at noon.";
  expect((await classifier.classifyMessage(mail)).verdict).toBe("malicious");

  cpSync("models/message", folder, { recursive: true });
  await vi.waitFor(() => expect(classifier.models.message.version).toBe(versionIn("models/message")), PATIENTLY);
  expect((await classifier.classifyMessage(mail)).verdict).toBe("benign");
});

test.each([
  [
    "half copied",
    (folder) => cpSync(join(OTHER, "weights.bin"), join(folder, "weights.bin")),
    "weights.bin is damaged",
  ],
  ["gone", (folder) => rmSync(folder, { recursive: true }), "card.json is missing"],
  ["of the other detector", (folder) => cpSync("models/request", folder, { recursive: true }), "no link model"],
  [
    "no network",
    (folder) => {
      const card = JSON.parse(readFileSync(join(folder, "card.json"), "utf8"));
      writeFileSync(join(folder, "model.onnx"), "junk");
      writeFileSync(
        join(folder, "card.json"),
        JSON.stringify({ ...card, files: { ...card.files, "model.onnx": sha256("junk") } }),
      );
    },
    "model.onnx is damaged",
  ],
])("one that is %s leaves the old one serving, until it is mended", async (_, damage, warning) => {
  const { folder, warn, classifier, served } = await start();
  damage(folder);
  await vi.waitFor(() => expect(warn).toHaveBeenCalledWith(expect.stringContaining(warning)), PATIENTLY);
  const shipped = await createClassifier();
  expect(await classifier.classify(URL)).toEqual(await shipped.classify(URL));
  await shipped.close();

  cpSync(OTHER, folder, { recursive: true });
  await served(OTHER);
});
