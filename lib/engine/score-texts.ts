import type { Regression } from "../features/regression";
import type { Batch, Tokenizer } from "../features/tokenizer";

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
      if (regression) output[0] = (output[0] + regression.logitOf(regression.featuresOf(text))) / 2;
      outputs.set(text, output);
    });
  }
  return texts.map((text) => outputs.get(text)!);
}
