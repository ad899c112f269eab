import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { calibrate } from "../../core/engine/card";
import { isEstablished } from "../../core/sites/site";
import { loadModel } from "../../host/load-model";
import { nameMaker, quiet, writeRows } from "../fixtures";
import { scoreRows } from "../measure/evaluate";
import { retrain } from "./retrain";

const folder = mkdtempSync(join(tmpdir(), "sentinel-retrain-"));
afterAll(() => rmSync(folder, { recursive: true }));

const name = nameMaker(1);
const rows = (count, label, url) => Array.from({ length: count }, () => ({ url: url(), label, source: "synthetic" }));
const versionOf = (bundle) => JSON.parse(readFileSync(join(bundle, "card.json"), "utf8")).version;

async function flagged(bundle, urls) {
  const scored = await scoreRows(
    await loadModel(bundle),
    urls.map((url) => ({ url, label: 0 })),
  );
  return urls.filter((_, index) => scored[index].probability >= 0.5);
}

function copyOf(detector, run) {
  cpSync(`models/${detector}`, join(folder, run), { recursive: true });
  return join(folder, run);
}

function tune(from, training, options = {}) {
  const data = [writeRows(`${from}.csv`, training)];
  return retrain({ from, data, out: `${from}-new`, settings: {}, seed: 1, reporter: quiet, ...options });
}

describe("the shipped link model", () => {
  const campaign = () => `https://${name()}.org/garden/kumquat-notes`;
  const honest = [
    "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
    "https://accounts.google.com/signin",
    "https://en.wikipedia.org/wiki/Garden",
    "https://www.riversidegardenclub.org/events/spring-fair",
    "https://baeckerei-sonnenfeld.de/kontakt",
  ];

  it("learns a campaign from a feed of one class, spares honest links, and is replaced when asked", async () => {
    const from = copyOf("link", "feed");
    const hacked = rows(20, 1, () => `https://www.python.org/${name()}/login.php`);
    const mistakes = rows(3, 1, () => `https://account.microsoft.com/${name()}`);
    const fresh = Array.from({ length: 20 }, campaign);
    expect((await flagged(from, fresh)).length).toBeLessThan(5);

    const notes = [];
    const { card, worse, backup } = await tune(from, [...rows(300, 1, campaign), ...hacked, ...mistakes], {
      replace: true,
      honest: [
        writeRows(
          `${from}-honest.csv`,
          rows(250, 0, () => `https://www.${name()}.de/kontakt`),
        ),
      ],
      reporter: { ...quiet, note: (note) => notes.push(note) },
    });
    expect(notes).toContainEqual(
      expect.stringMatching(/^Left out 3 malicious rows on established sites.*account\[\.\]microsoft/),
    );
    expect(worse).toBeUndefined();
    expect([versionOf(from), versionOf(backup)]).toEqual([card.version, versionOf("models/link")]);
    expect((await flagged(from, fresh)).length).toBeGreaterThanOrEqual(16);
    expect(await flagged(from, honest)).toEqual([]);
    const old = (await loadModel(backup)).card;
    const calibratedDoubt = ({ doubt, calibration }) => doubt.map((logit) => calibrate(calibration, logit).toFixed(4));
    expect(calibratedDoubt(card)).toEqual(calibratedDoubt(old));
    expect([card.historyBefore, card.files["history.bin"]]).toEqual([old.historyBefore, old.files["history.bin"]]);

    const trusts = async (bundle, host) =>
      isEstablished((await loadModel(bundle)).established, { host, port: "", resource: "" });
    expect([await trusts(backup, "python.org"), await trusts(from, "python.org")]).toEqual([true, false]);
    expect(await trusts(from, "account.microsoft.com")).toBe(true);
  });

  it("is not replaced without real honest rows, and says what is missing", async () => {
    const from = copyOf("link", "unproven");
    const { unproven, backup } = await tune(from, rows(60, 1, campaign), { replace: true, settings: { epochs: 1 } });
    expect([unproven, backup]).toEqual([expect.stringMatching(/0 real honest rows.*--honest/), undefined]);
    expect(versionOf(from)).toBe(versionOf("models/link"));
  });

  it("says when there is too little data, and overwrites no bundle through --out", async () => {
    const from = copyOf("link", "refusals");
    await expect(tune(from, rows(8, 1, campaign))).rejects.toThrow("Too little data: of 8 rows, 8 are distinct");
    await expect(
      tune(
        from,
        rows(99, 1, () => `one.example/${name()}`),
      ),
    ).rejects.toThrow("Rows of one domain");
    await expect(tune(from, rows(99, 1, campaign), { out: from })).rejects.toThrow("is not empty");
  });
});

describe("the shipped request model", () => {
  const formula = () => `/report?filter=${name()}' or '${name()}'='${name()}`;
  const attacks = ["/?q=<script>alert(1)</script>", "/?f=../../../etc/passwd", "/?id=1 union select null,version()--"];

  it("unlearns a false alarm and keeps the attacks, in a new folder", async () => {
    const from = copyOf("request", "corrections");
    const { comparison, out } = await tune(from, rows(200, 0, formula));
    const { before, after } = comparison.heldOut;
    expect(after.confusion.falseAlarms).toBeLessThan(before.confusion.falseAlarms / 2);
    expect(await flagged(out, attacks)).toEqual(attacks);
    expect(versionOf(from)).toBe(versionOf("models/request"));
  });

  it("learns a probe that its screen cleared, and still spares the network ordinary paths", async () => {
    const from = copyOf("request", "probes");
    const probe = () => `/${name()}/orchard/gooseberry`;
    const fresh = Array.from({ length: 20 }, probe);
    const ordinary = Array.from({ length: 100 }, () => `/images/${name()}.png`);
    const { out } = await tune(from, rows(300, 1, probe));
    const [before, after] = await Promise.all([from, out].map(loadModel));
    const cleared = ({ screen }, texts) => texts.filter((text) => screen.clears(text)).length;
    expect(cleared(before, fresh)).toBeGreaterThan(10);
    expect((await flagged(out, fresh)).length).toBeGreaterThanOrEqual(16);
    expect(cleared(after, ordinary)).toBeGreaterThanOrEqual(0.9 * cleared(before, ordinary));
  });

  it("is not replaced by a model that is worse", async () => {
    const from = copyOf("request", "wrecked");
    const settings = { learningRate: 0.9, epochs: 1 };
    const { worse, backup } = await tune(from, rows(200, 0, formula), { settings, replace: true });
    expect([worse, backup]).toEqual([expect.any(String), undefined]);
    expect(versionOf(from)).toBe(versionOf("models/request"));
  });
});
