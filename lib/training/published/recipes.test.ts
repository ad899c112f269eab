import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { sigmoid } from "../../core/engine/card";
import { inBatches } from "../../core/engine/scoring";
import { loadClassifier } from "../../host/load-classifier";
import { loadModel } from "../../host/load-model";
import { quiet, syntheticLinks, writeRows } from "../fixtures";
import { Learner } from "../network/learner";
import { tf } from "../network/tensorflow";
import { loadRecipe } from "../recipe";
import { withSettings } from "../run/settings";
import { train } from "../run/train";

const folder = mkdtempSync(join(tmpdir(), "sentinel-recipes-"));
afterAll(() => rmSync(folder, { recursive: true }));
const data = [writeRows(join(folder, "links.csv"), syntheticLinks(80, 2))];
const TEXTS = ["", "Verify-abcdef.top/", "/straße/日本語?q=1"];

describe.each(["bigru", "lstm", "rnn", "cnn", "best", "simple-lstm", "conv-lstm", "conv-dense"])("%s", (name) => {
  const out = join(folder, name);
  const notes = [];
  const tensors = [];

  beforeAll(async () => {
    const recipe = withSettings(await loadRecipe(name), { epochs: 2 });
    const reporter = {
      ...quiet,
      note: (text) => notes.push(text),
      progress: () => tensors.push(tf.memory().numTensors),
    };
    await train({ name, recipe, data, out, seed: 1, reporter });
  });

  it("prints its layers' shapes, and holds as many tensors after every step", () => {
    expect(notes.join("\n")).toMatch(/^character_table +Embedding +batch × (length|75) × \d+/m);
    expect(tensors).toEqual([tensors[0], ...tensors.slice(1).fill(tensors[0])]);
  });

  it("gives the same logits in stock TensorFlow.js, in training and in ONNX Runtime, to 1e-4", async () => {
    const model = await loadModel(out);
    const network = await tf.loadLayersModel(tf.io.fileSystem(join(out, "model.json")));
    const stock = await inBatches(model.tokenizer, ({ size, length, ids }) =>
      network.predict(network.inputNames.map((input) => tf.tensor(ids[input], [size, length]))).dataSync(),
    )(TEXTS);
    for (const score of [model.score, new Learner(network, model.tokenizer).scorer()]) {
      (await score(TEXTS)).forEach(([logit], row) => expect(Math.abs(logit - stock[row][0])).toBeLessThan(1e-4));
    }
    network.dispose();
  });

  it("serves as either detector, on the strings that training would give it", async () => {
    const classifier = await loadClassifier({ linkModel: out, requestModel: out });
    const [result] = await classifier.classify([{ url: "https://www.shop.example/Cart", body: "id=7" }], {
      explain: true,
    });
    const [[link], [request]] = await (await loadModel(out)).score(["shop.example/Cart", "/Cart?id=7"]);
    expect(result.detectors.link.probability).toBeCloseTo(sigmoid(link), 5);
    expect(result.detectors.request.probability).toBeCloseTo(sigmoid(request), 5);
  });
});

it("keeps what policy exempts from a whole-string model", async () => {
  const policy = join(folder, "policy.json");
  writeFileSync(policy, JSON.stringify({ exempt: [{ parameter: "sql" }, { path: "/console" }] }));
  const classifier = await loadClassifier({ requestModel: join(folder, "cnn"), policy });
  const urls = ["/a?id=1&sql=unlock-verify.top", "/a?id=1", "/console?id=1"];
  const [trimmed, plain, skipped] = await classifier.classify(urls.map((url) => ({ url })));
  await classifier.close();
  expect(trimmed.probability).toBe(plain.probability);
  expect(skipped.probability).toBeLessThan(1e-6);
});

it("gives an unusual method to the one recipe that reads it", async () => {
  const scores = async (name) => {
    const classifier = await loadClassifier({ requestModel: join(folder, name) });
    const results = await classifier.classify(["GET", "POST", "put"].map((method) => ({ url: "/a?id=1", method })));
    return new Set(results.map(({ probability }) => probability)).size;
  };
  expect([await scores("cnn"), await scores("best")]).toEqual([1, 2]);
});
