import { workerData } from "node:worker_threads";
import type { Submission } from "../input/target";
import { type ClassifierOptions, loadClassifier } from "../verdict/classifier";
import { answerQuestions, sendWarning, yieldToOthers } from "./thread";

export interface Slice {
  submissions: Submission[];
  explain: boolean;
}

const { isBulk, ...options } = workerData as ClassifierOptions & { isBulk: boolean };
const classifier = await loadClassifier({ ...options, warn: sendWarning });
// A first run is many times slower than the rest, and no caller should pay for it.
await classifier.classify([{ url: "https://warm-up.example/a/b?c=d+e" }]);
if (isBulk) yieldToOthers();

answerQuestions(async (slice: Slice | "describe") =>
  slice === "describe"
    ? { models: classifier.models, device: classifier.device }
    : classifier.classify(slice.submissions, slice),
);
