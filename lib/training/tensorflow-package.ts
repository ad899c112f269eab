import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const GPU = "@tensorflow/tfjs-node-gpu";
const folders = createRequire(import.meta.url).resolve.paths(GPU) ?? [];

/** The GPU build of TensorFlow.js where it is installed, and otherwise the CPU build that the project depends on. */
export const tensorflowPackage = folders.some((folder) => existsSync(join(folder, GPU)))
  ? GPU
  : "@tensorflow/tfjs-node";
