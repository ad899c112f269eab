import type { Batch, Tokenizer } from "../features/tokenizer";

const BATCH_SIZE = 128;

/** Runs a network over each distinct text once, in batches of like length, and returns its outputs in order. */
export async function scoreTexts(
  tokenizer: Tokenizer,
  texts: string[],
  run: (batch: Batch) => Promise<Float32Array> | Float32Array,
): Promise<Float32Array[]> {
  const distinct = [...new Set(texts)];
  const outputs = new Map<string, Float32Array>();
  for (const group of tokenizer.group(distinct, BATCH_SIZE)) {
    const members = group.map((index) => distinct[index]);
    const logits = await run(tokenizer.encode(members));
    const width = logits.length / members.length;
    members.forEach((text, row) => outputs.set(text, logits.subarray(row * width, (row + 1) * width)));
  }
  return texts.map((text) => outputs.get(text)!);
}
