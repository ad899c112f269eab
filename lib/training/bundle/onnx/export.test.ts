import { resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { readBundle } from "../../../host/bundle-files";
import { inBatches, withRegression } from "../../../core/engine/scoring";
import { loadModel } from "../../../host/load-model";
import { tf } from "../../network/tensorflow";

const TEXTS = [
  "",
  "a.io",
  "example.org",
  "secure-login.example.top/verify/index.php?id=*",
  "id=0' union select null,version()--",
  "q=<img src=x onerror=alert(0)>",
  "straße/日本語",
  "long/".repeat(60),
];

describe.each(["link", "request", "csic2010"])("the shipped %s model", (name) => {
  it("gives the same logits in stock TensorFlow.js and in ONNX Runtime, to 1e-4", async () => {
    const model = await loadModel(`models/${name}`);
    const network = await tf.loadLayersModel(`file://${resolve("models", name, "model.json")}`);
    const stock = inBatches(model.tokenizer, ({ size, length, ids }) =>
      network.predict(network.inputNames.map((input) => tf.tensor(ids[input], [size, length]))).dataSync(),
    );
    // Without a range of doubt, so that the network is asked about every text.
    const bundle = await readBundle(`models/${name}`);
    const { score } = await loadModel({ ...bundle, card: { ...bundle.card, doubt: undefined } });
    const { regression, card } = model;
    const expected = await (regression ? withRegression(stock, regression, { ...card, doubt: undefined }) : stock)(
      TEXTS,
    );
    (await score(TEXTS)).forEach((logits, row) => {
      expect(logits).toHaveLength(1 + model.card.kinds.length);
      logits.forEach((logit, column) => expect(Math.abs(logit - expected[row][column])).toBeLessThan(1e-4));
    });
  });

  it("scores a text the same alone and among others", async () => {
    const model = await loadModel(`models/${name}`);
    const neighbours = TEXTS.flatMap((text) => [text.toUpperCase(), [...text].reverse().join(""), `${text}x`]);
    const together = await model.score([...TEXTS, ...neighbours]);
    for (const [row, text] of TEXTS.entries()) {
      const [alone] = await model.score([text]);
      expect(Math.abs(alone[0] - together[row][0])).toBeLessThan(1e-5);
    }
  });
});
