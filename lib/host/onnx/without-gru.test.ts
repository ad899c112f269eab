import { InferenceSession, Tensor } from "onnxruntime-node";
import { expect, test } from "vitest";
import { Tokenizer } from "../../core/features/tokenizer";
import { readBundle } from "../bundle-files";
import { inBatches } from "../../core/engine/scoring";
import { decodeModel } from "./graph";
import { withoutGru } from "./without-gru";

const TEXTS = ["/", "a.io", "b.io", "pay-now.example.top/verify/index.php", "q=0' or sleep(0)--", "é<b>".repeat(60)];

// csic2010 has two layers, of which one gives every step and the other its last.
test.each(["models/link", "models/request", "models/csic2010", "lib/host/reference/format-1-link"])(
  "the graph that CUDA gets of %s has no GRU, and gives the same logits on a CPU",
  async (folder) => {
    const { config, files } = await readBundle(folder);
    const tokenizer = new Tokenizer(config);
    const logitsOf = async (source) => {
      const session = await InferenceSession.create(source);
      const run = async ({ size, length, ids }) => {
        const feeds = Object.entries(ids).map(([name, values]) => [name, new Tensor("int32", values, [size, length])]);
        return (await session.run(Object.fromEntries(feeds))).logits.data;
      };
      return (await inBatches(tokenizer, run)(TEXTS)).flatMap((row) => [...row]);
    };
    const rewritten = withoutGru(files);

    const ops = decodeModel(rewritten).graph.nodes.map(({ op }) => op);
    expect(ops).toContain("Scan");
    expect(ops).not.toContain("GRU");
    const expected = await logitsOf(`${folder}/model.onnx`);
    expect(await logitsOf(rewritten)).toEqual(expected.map((logit) => expect.closeTo(logit, 4)));
  },
);
