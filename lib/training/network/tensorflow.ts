import util from "node:util";
import { requireTensorflow, tensorflowPackage } from "./tensorflow-package";

// tfjs-node 4.22 calls these, and Node 24 has removed the first.
Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
// Its matrix products are faster, and TensorFlow turns it on by itself only for some of Intel's processors.
process.env.TF_ENABLE_ONEDNN_OPTS ??= "1";

export const tf = requireTensorflow(tensorflowPackage) as typeof import("@tensorflow/tfjs-node");

/** Asks TensorFlow itself, since its GPU build falls back to the CPU in silence. */
export function describeDevice(): string {
  if ((tf.backend() as { isUsingGpuDevice?: boolean }).isUsingGpuDevice) return "Training on the GPU.";
  if (!tensorflowPackage.endsWith("-gpu")) return "Training on the CPU.";
  return "Training on the CPU: TensorFlow's GPU build found no usable GPU. It needs CUDA 11.2 and cuDNN 8.1.";
}

export type { LayersModel, SymbolicTensor, Tensor, Variable } from "@tensorflow/tfjs-node";
export type Layer = import("@tensorflow/tfjs-node").layers.Layer;
