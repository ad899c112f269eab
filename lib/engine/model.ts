import { join } from "node:path";
import type { Batch, Tokenizer } from "../features/tokenizer";
import { type Bundle, readBundle } from "./bundle";
import type { Regression } from "./regression";
import { type Device, openSession, type Session } from "./session";

export interface Model extends Bundle, Omit<Session, "run"> {
  /** For each text, the threat's raw log-odds, then one logit for each of the card's kinds. */
  score(texts: string[]): Promise<Float32Array[]>;
}

/** Loads a bundle, ready to score on this thread. */
export async function loadModel(directory: string, device: Device = "cpu"): Promise<Model> {
  const bundle = await readBundle(directory);
  const { run, ...session } = await openSession(join(directory, "model.onnx"), device);
  return { ...bundle, ...session, score: (texts) => scoreTexts(bundle.tokenizer, texts, run, bundle.regression) };
}

const BATCH_SIZE = 128;

/**
 * Runs a network over each distinct text once, in batches of like length, and returns its outputs in order.
 * With a regression, the threat's log-odds are the mean of the two.
 */
export async function scoreTexts(
  tokenizer: Tokenizer,
  texts: string[],
  run: (batch: Batch) => Promise<Float32Array> | Float32Array,
  regression?: Regression<Float32Array | Int8Array>,
): Promise<Float32Array[]> {
  const distinct = [...new Set(texts)];
  const outputs = new Map<string, Float32Array>();
  for (const group of tokenizer.group(distinct, BATCH_SIZE)) {
    const members = group.map((index) => distinct[index]);
    const logits = await run(tokenizer.encode(members));
    const width = logits.length / members.length;
    members.forEach((text, row) => {
      const output = logits.subarray(row * width, (row + 1) * width);
      if (regression) output[0] = (output[0] + regression.score(text)) / 2;
      outputs.set(text, output);
    });
  }
  return texts.map((text) => outputs.get(text)!);
}
