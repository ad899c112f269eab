import type { Batch } from "../../core/features/tokenizer";
import { withBundleFile } from "../bundle-files";
import { disableTelemetry } from "./telemetry";

export const DEVICES = ["auto", "cpu", "cuda"] as const;
export type Device = (typeof DEVICES)[number];
export type Provider = Exclude<Device, "auto">;

export interface Session {
  provider: Provider;
  /** The most texts that a batch should hold. */
  batchSize: number;
  /** The logits of a batch, row by row. It blocks the thread while it runs. */
  run(batch: Batch): Promise<Float32Array>;
  close(): Promise<void>;
}

/** A GPU takes as long for one text as for a thousand. A CPU is fastest while a batch fits its cache. */
const BATCH_SIZES: Record<Provider, number> = { cpu: 128, cuda: 2048 };

/** Opens a network in ONNX Runtime. */
export async function openSession(path: string, device: Device): Promise<Session> {
  disableTelemetry();
  const { env, InferenceSession, Tensor } = await import("onnxruntime-node");
  // It throws its errors, and need not also print them.
  env.logLevel = "fatal";
  // The networks are too small to gain from threads within one run.
  const threads = { intraOpNumThreads: 1, interOpNumThreads: 1 };

  // The CPU comes first, so that a damaged file is never blamed on CUDA.
  let session = await withBundleFile(path, () =>
    InferenceSession.create(path, { executionProviders: ["cpu"], ...threads }),
  );
  let provider: Provider = "cpu";
  if (device !== "cpu") {
    try {
      const { withoutGru } = await import("./without-gru");
      const onGpu = await InferenceSession.create(await withoutGru(path), { executionProviders: ["cuda"], ...threads });
      await session.release();
      [session, provider] = [onGpu, "cuda"];
    } catch (cause) {
      if (device === "cuda") await session.release().then(() => refuseCuda(cause as Error));
    }
  }

  return {
    provider,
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
