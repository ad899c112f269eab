import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { loadModel } from "../../host/load-model";
import { quiet, syntheticLinks, writeRows } from "../fixtures";
import { scoreRows } from "../measure/evaluate";
import { measure } from "../measure/metrics";
import { loadRecipe } from "../recipe";
import { train } from "./train";

const folder = mkdtempSync(join(tmpdir(), "sentinel-train-"));
const data = join(folder, "links.csv.gz");
afterAll(() => rmSync(folder, { recursive: true }));

let options;
let card;

beforeAll(async () => {
  const lines = syntheticLinks(600, 1).map(({ url, label }) => `${url},${label}`);
  writeFileSync(data, gzipSync(["url,label", ...lines].join("\n")));
  const shipped = await loadRecipe("link");
  const recipe = { ...shipped, epochs: 3, batchSize: 32, text: { ...shipped.text, buckets: 2 ** 15 } };
  options = { name: "link", recipe, data: [data], out: join(folder, "whole"), seed: 1, reporter: quiet };
  card = await train(options);
});

describe("a small training run", () => {
  it("writes a bundle that tells apart links that it never saw", async () => {
    const model = await loadModel(options.out);
    expect(measure(await scoreRows(model, syntheticLinks(200, 2))).rocAuc).toBeGreaterThan(0.98);
    expect(card.history.map((record) => record.epoch)).toEqual([1, 2, 3]);
    expect(card.history[2].trainLoss).toBeLessThan(card.history[0].trainLoss);
    expect(card.data).toEqual([{ file: "links.csv.gz", sha256: expect.stringMatching(/^[\da-f]{64}$/), rows: 600 }]);
  });

  it("says which device it runs on, and how many rows it could not read", async () => {
    const junk = writeRows(
      join(folder, "junk.csv"),
      ["two words", "/a/path"].map((url) => ({ url, label: 0 })),
    );
    const notes = [];
    const reporter = { ...quiet, note: (note) => notes.push(note) };
    await train({
      ...options,
      recipe: { ...options.recipe, epochs: 1 },
      data: [data, junk],
      out: join(folder, "junk"),
      reporter,
    });
    expect(notes).toContainEqual(expect.stringMatching(/^Training on the [CG]PU/));
    expect(notes).toContain("Left out 2 rows that this detector cannot read. The first is two words in junk.");
  });

  it("does not guess at a date", async () => {
    const dated = join(folder, "dated.csv");
    writeFileSync(dated, "url,label,date\na.example,1,03/04/2025");
    await expect(train({ ...options, data: [dated] })).rejects.toThrow('The date "03/04/2025" in dated is unclear');
  });

  it("resumes after an interruption, and ends with the same weights as a whole run", async () => {
    const out = join(folder, "interrupted");
    const interrupt = (epoch) => {
      if (epoch === 2) throw new Error("interrupted");
    };
    await expect(train({ ...options, out, reporter: { ...quiet, startEpoch: interrupt } })).rejects.toThrow(
      "interrupted",
    );
    expect(existsSync(out)).toBe(false);
    await expect(train({ ...options, out, seed: 2 })).rejects.toThrow("an unfinished run with other data or settings");

    const epochs = [];
    const resumed = await train({ ...options, out, reporter: { ...quiet, startEpoch: (epoch) => epochs.push(epoch) } });
    expect(epochs).toEqual([2, 3]);
    expect(resumed.files["weights.bin"]).toBe(card.files["weights.bin"]);
    expect(readdirSync(folder).filter((name) => name.startsWith("interrupted."))).toEqual([]);
  });

  it("refuses to replace a folder that holds other files", async () => {
    const out = join(folder, "documents");
    mkdirSync(out);
    writeFileSync(join(out, "notes.txt"), "keep me");
    await expect(train({ ...options, out })).rejects.toThrow("holds notes.txt");
    expect(readFileSync(join(out, "notes.txt"), "utf8")).toBe("keep me");
  });

  it("names the cause when there is too little data", async () => {
    const few = join(folder, "few.csv");
    writeFileSync(few, "url,label\nexample.org,0\nexample.net,0\n");
    await expect(train({ ...options, data: [few], out: join(folder, "few") })).rejects.toThrow("Too little data");
  });
});

describe("a bundle that is not whole", () => {
  const files = [
    "card.json",
    "model.json",
    "model.onnx",
    "weights.bin",
    "tokenizer.json",
    "established.bin",
    "rehearsal.bin",
  ];

  it.each(files)("is refused by the name of its %s", async (name) => {
    const copy = join(folder, `without-${name}`);
    cpSync(options.out, copy, { recursive: true });
    const path = join(copy, name);
    writeFileSync(path, readFileSync(path).subarray(0, -8));
    await expect(loadModel(copy)).rejects.toThrow(`${path} is damaged`);
    rmSync(path);
    await expect(loadModel(copy)).rejects.toThrow(`${path} is missing`);
  });
});
