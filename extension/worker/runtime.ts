import type { BundleFiles, Network, Runtime } from "@/lib/core";
import { NETWORK_FILES, RUNTIME_FILE } from "../files";

const packed = (path: string): Promise<Response> => fetch(chrome.runtime.getURL(path));

export async function readModelFiles(names: string[]): Promise<BundleFiles> {
  const read = async (name: string): Promise<[string, Uint8Array]> => [
    name,
    new Uint8Array(await (await packed(`model/${name}`)).arrayBuffer()),
  ];
  return Object.fromEntries(await Promise.all(names.map(read)));
}

/** Loads on the first call. A load that failed is tried again on the next. */
export function lazily<T>(load: () => Promise<T>): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  return () => (loaded ??= load().catch((error) => ((loaded = undefined), Promise.reject(error))));
}

const loadNetwork = lazily(async (): Promise<Network["run"]> => {
  const [files, wasmBinary, { env, InferenceSession, Tensor }] = await Promise.all([
    readModelFiles(NETWORK_FILES),
    packed(RUNTIME_FILE).then((reply) => reply.arrayBuffer()),
    import("onnxruntime-web/wasm"),
  ]);
  // A service worker can start no threads.
  Object.assign(env.wasm, { wasmBinary, numThreads: 1 });
  const externalData = [{ path: "weights.bin", data: files["weights.bin"] }];
  // Optimising the graph would take two fifths of the load, and a person is waiting for this one link.
  const session = await InferenceSession.create(files["model.onnx"], {
    externalData,
    graphOptimizationLevel: "disabled",
  });
  return async ({ size, length, ids }) => {
    const feeds = Object.entries(ids).map(([name, values]) => [name, new Tensor("int32", values, [size, length])]);
    return (await session.run(Object.fromEntries(feeds))).logits.data as Float32Array;
  };
});

/** What a browser lends the core. Most honest links never reach the network, so the first that does loads it. */
export const runtime: Runtime = {
  openNetwork: async () => ({
    device: "cpu",
    batchSize: 128,
    run: async (batch) => (await loadNetwork())(batch),
    close: async () => {},
  }),
};
