import type { InferenceSession } from "onnxruntime-node";
import type { Batch } from "../features/tokenizer";
import { withBundleFile } from "./bundle";

export const DEVICES = ["auto", "cpu", "cuda"] as const;
export type Device = (typeof DEVICES)[number];
export type Provider = Exclude<Device, "auto">;

export interface Session {
  provider: Provider;
  /** The logits of a batch, row by row. It blocks the thread while it runs. */
  run(batch: Batch): Promise<Float32Array>;
  close(): Promise<void>;
}

/** Opens a network in ONNX Runtime. */
export async function openSession(path: string, device: Device): Promise<Session> {
  // ONNX Runtime reads this as it loads, hence the late import. A worker's copy is not seen: see startThread.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const { env, InferenceSession, Tensor } = await import("onnxruntime-node");
  // It throws its errors, and need not also print them.
  env.logLevel = "fatal";
  // The networks are too small to gain from threads within one run.
  const open = (provider: Provider): Promise<InferenceSession> =>
    InferenceSession.create(path, { executionProviders: [provider], intraOpNumThreads: 1, interOpNumThreads: 1 });

  // The CPU comes first, so that a damaged file is never blamed on CUDA.
  let session = await withBundleFile(path, () => open("cpu"));
  let provider: Provider = "cpu";
  if (device !== "cpu") {
    try {
      const onGpu = await open("cuda");
      await session.release();
      [session, provider] = [onGpu, "cuda"];
    } catch (cause) {
      if (device === "cuda") await session.release().then(() => refuseCuda(cause as Error));
    }
  }

  return {
    provider,
    async run({ size, length, ids }) {
      const feeds = Object.entries(ids).map(([name, values]) => [name, new Tensor("int32", values, [size, length])]);
      const { logits } = await session.run(Object.fromEntries(feeds));
      return logits.data as Float32Array;
    },
    close: () => session.release(),
  };
}

function refuseCuda(cause: Error): never {
  const needs = "an NVIDIA GPU, CUDA, cuDNN, and onnxruntime-node installed with ONNXRUNTIME_NODE_INSTALL=cuda12";
  throw new Error(
    `The device "cuda" was asked for, but ONNX Runtime cannot use CUDA here. It needs ${needs}. ` +
      `Choose the device "cpu" or "auto" to run without.\nONNX Runtime says: ${cause.message.trim()}`,
    { cause },
  );
}
