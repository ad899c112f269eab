import { workerData } from "node:worker_threads";
import type { Device } from "../onnx/session";
import type { Submission } from "../../core/input/target";
import { type Bundles, classifierOf } from "../../core/verdict/classifier";
import { Policy } from "../../core/policy/policy";
import { freeSharedMemory } from "./free-memory";
import { answerQuestions, yieldToOthers } from "./thread";

export interface Slice {
  submissions: Submission[];
  explain: boolean;
}

export interface Start {
  bundles: Bundles;
  device?: Device;
  isBulk: boolean;
}

const { bundles, device, isBulk } = workerData as Start;
const policy: { current?: Policy } = {};
const classifier = await classifierOf(bundles, policy, device);
// A first run is many times slower than the rest, and no caller should pay for it.
await classifier.classify([{ url: "https://sign-in.warm-up.top/a/b?c=d+e" }], { explain: true });
if (isBulk) yieldToOthers();

answerQuestions(
  // As text, results cross to the main thread at a third of the cost.
  async (slice: Slice | "describe") =>
    JSON.stringify(
      slice === "describe"
        ? { models: classifier.models, device: classifier.device }
        : await classifier.classify(slice.submissions, slice),
    ),
  (sent: Policy) => {
    policy.current = Policy.from(sent);
    freeSharedMemory();
  },
);
