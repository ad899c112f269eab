import { type Bundles, type Classifier, createClassifier } from "../core";
import type { Classify } from "../core/verdict/classify-urls";
import { type LiveModels, type ModelFolders, using, watchModels } from "./live-models";
import { type Device, nodeRuntime } from "./onnx/runtime";

export interface ClassifierOptions extends ModelFolders {
  /** The operator's policy file. */
  policy?: string;
  /** The CPU where absent. */
  device?: Device;
  /** Gets what is wrong with the policy or a replaced model, but does not stop the work. Standard error where absent. */
  warn?: (warning: string) => void;
}

export interface LiveClassifier extends LiveModels<Classifier> {
  classify: Classify;
}

/** Loads the models and the policy on this thread, and keeps them current. */
export async function loadClassifier(options: ClassifierOptions = {}): Promise<LiveClassifier> {
  const { policy: path, device, warn = console.error } = options;
  // The readers of feeds are slow to load, and most runs have no policy.
  const policy = path ? await (await import("./policy/watch-policy")).watchPolicy(path, { warn }) : undefined;
  const open = (bundles: Bundles): Promise<Classifier> =>
    createClassifier(bundles, nodeRuntime(device), () => policy?.current);
  const models = await watchModels(options, open, { warn }).catch((error) => (policy?.close(), Promise.reject(error)));
  const closeModels = models.close;
  return Object.assign(models, {
    classify: (...call: Parameters<Classify>) => using(models.acquire(), ({ classify }) => classify(...call)),
    close: () => (policy?.close(), closeModels()),
  });
}
