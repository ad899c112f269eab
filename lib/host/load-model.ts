import type { Bundle } from "../core/engine/bundle";
import { type Model, openModel } from "../core/engine/model";
import { readBundle } from "./bundle-files";
import { nodeRuntime } from "./onnx/runtime";

/** Makes one bundle, or the one in a folder, ready to score on this thread. */
export async function loadModel(source: Bundle | string): Promise<Model> {
  return openModel(typeof source === "string" ? await readBundle(source) : source, nodeRuntime());
}
