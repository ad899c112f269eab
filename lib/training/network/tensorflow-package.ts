import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../package-root";

/** Finds packages in tensorflow/, and then in the project. */
export const requireTensorflow = createRequire(join(PACKAGE_ROOT, "tensorflow", "package.json"));

const GPU = "@tensorflow/tfjs-node-gpu";
const folders = requireTensorflow.resolve.paths(GPU) ?? [];

/** The GPU build of TensorFlow.js where it is installed, and otherwise the CPU build that the project depends on. */
export const tensorflowPackage = folders.some((folder) => existsSync(join(folder, GPU)))
  ? GPU
  : "@tensorflow/tfjs-node";
