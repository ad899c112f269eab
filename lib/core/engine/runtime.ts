import type { Batch } from "../features/tokenizer";
import type { BundleFiles } from "./bundle";

export interface Network {
  /** Where it runs. */
  device: "cpu" | "cuda";
  /** The most texts that a batch should hold. */
  batchSize: number;
  /** The logits of a batch, row by row. */
  run(batch: Batch): Promise<Float32Array>;
  close(): Promise<void>;
}

/** All that the core needs of its platform. */
export interface Runtime {
  /** Opens a bundle's `model.onnx`, whose large tables are in its `weights.bin`. */
  openNetwork(files: BundleFiles): Promise<Network>;
  /** A cryptographic hash. With one, the network's answers are cached. */
  digest?(text: string): string;
}
