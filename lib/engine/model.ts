import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Batch } from "../features/tokenizer";
import { type Bundle, readBundle, withBundleFile } from "./bundle";
import { scoreTexts } from "./score-texts";

export interface Model extends Bundle {
  /** For each text, the threat's raw log-odds, then one logit for each of the card's kinds. */
  score(texts: string[]): Promise<Float32Array[]>;
  close(): Promise<void>;
}

/** Loads a bundle into ONNX Runtime. */
export async function loadModel(directory: string): Promise<Model> {
  const bundle = await readBundle(directory);
  // ONNX Runtime reads this as it loads, hence the late import.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const { InferenceSession, Tensor } = await import("onnxruntime-node");
  // The networks are too small to gain from threads within one run.
  const session = await withBundleFile(join(directory, "model.onnx"), (path) =>
    InferenceSession.create(path, { intraOpNumThreads: 1, interOpNumThreads: 1 }),
  );

  async function run({ size, length, ids }: Batch): Promise<Float32Array> {
    const feeds = Object.entries(ids).map(([name, values]) => [name, new Tensor("int32", values, [size, length])]);
    const { logits } = await session.run(Object.fromEntries(feeds));
    // A run blocks the event loop, so other callers get a turn between runs.
    await nextTurn();
    return logits.data as Float32Array;
  }

  return {
    ...bundle,
    score: (texts) => scoreTexts(bundle.tokenizer, texts, run, bundle.regression),
    close: () => session.release(),
  };
}
