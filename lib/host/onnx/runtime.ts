import { hash } from "node:crypto";
import type { BundleFiles } from "../../core/engine/bundle";
import type { Network, Runtime } from "../../core/engine/runtime";
import { withBundleFile } from "../bundle-files";
import { disableTelemetry } from "./telemetry";

export const DEVICES = ["auto", "cpu", "cuda"] as const;
export type Device = (typeof DEVICES)[number];

/** A GPU takes as long for one text as for a thousand. A CPU is fastest while a batch fits its cache. */
const BATCH_SIZES: Record<Network["device"], number> = { cpu: 128, cuda: 2048 };

/** What Node.js lends the core. A network blocks its thread while it runs. */
export function nodeRuntime(device: Device = "cpu"): Runtime {
  return { openNetwork: (files) => openNetwork(files, device), digest: (text) => hash("sha256", text, "base64") };
}

/** From memory, since ONNX Runtime would map a file, and a model would change as its file is written over. */
async function openNetwork(files: BundleFiles, device: Device): Promise<Network> {
  disableTelemetry();
  const { env, InferenceSession, Tensor } = await import("onnxruntime-node");
  // It throws its errors, and need not also print them.
  env.logLevel = "fatal";
  // The networks are too small to gain from threads within one run.
  const threads = { intraOpNumThreads: 1, interOpNumThreads: 1 };

  // The CPU comes first, so that a damaged file is never blamed on CUDA.
  let session = await withBundleFile("model.onnx", (name) => {
    // Copies, as the binding takes no shared memory.
    const externalData = [{ path: "weights.bin", data: files["weights.bin"].slice() }];
    return InferenceSession.create(files[name].slice(), { executionProviders: ["cpu"], externalData, ...threads });
  });
  let provider: Network["device"] = "cpu";
  if (device !== "cpu") {
    try {
      const { withoutGru } = await import("./without-gru");
      const onGpu = await InferenceSession.create(withoutGru(files), { executionProviders: ["cuda"], ...threads });
      await session.release();
      [session, provider] = [onGpu, "cuda"];
    } catch (cause) {
      if (device === "cuda") await session.release().then(() => refuseCuda(cause as Error));
    }
  }

  return {
    device: provider,
    batchSize: BATCH_SIZES[provider],
    async run({ size, length, ids }) {
      const feeds = Object.entries(ids).map(([name, values]) => [name, new Tensor("int32", values, [size, length])]);
      const { logits } = await session.run(Object.fromEntries(feeds));
      return logits.data as Float32Array;
    },
    close: () => session.release(),
  };
}

function refuseCuda(cause: Error): never {
  const needs = "an NVIDIA GPU, CUDA 13, cuDNN 9, and ONNX Runtime's CUDA parts: see docs/deploying.md";
  throw new Error(
    `The device "cuda" was asked for, but ONNX Runtime cannot use CUDA here. It needs ${needs}. ` +
      `Choose the device "cpu" or "auto" to run without.\nONNX Runtime says: ${cause.message.trim()}`,
    { cause },
  );
}
