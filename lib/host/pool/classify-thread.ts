import { workerData } from "node:worker_threads";
import { type Bundles, type Classifier, createClassifier } from "../../core";
import type { Submission } from "../../core/input/target";
import { Policy } from "../../core/policy/policy";
import { type Device, nodeRuntime } from "../onnx/runtime";
import { freeSharedMemory } from "./free-memory";
import { answerQuestions, yieldToOthers } from "./thread";

export interface Slice {
  submissions: Submission[];
  explain: boolean;
  /** Which set of models is to judge them. Each that is opened has the next number. */
  generation: number;
}

export type Command = { open: number; bundles: Bundles } | { close: number } | { policy: Policy };
/** The answer to `open`. */
export type Opening = Pick<Classifier, "device"> | { fault: string };

export interface Start {
  device?: Device;
  isBulk: boolean;
}

const { device, isBulk } = workerData as Start;
const classifiers = new Map<number, Promise<Classifier>>();
let policy: Policy | undefined;

async function open(bundles: Bundles): Promise<Classifier> {
  const classifier = await createClassifier(bundles, nodeRuntime(device), () => policy);
  // A first run is many times slower than the rest, and no caller should pay for it.
  await classifier.classify([{ url: "https://sign-in.warm-up.top/a/b?c=d+e" }], { explain: true });
  if (isBulk) yieldToOthers();
  return classifier;
}

async function obey(command: Command): Promise<Opening | null> {
  if ("open" in command) {
    const opening = open(command.bundles);
    classifiers.set(command.open, opening);
    return opening.then(
      ({ device }) => ({ device }),
      ({ message }: Error) => ({ fault: message }),
    );
  }
  if ("policy" in command) policy = Policy.from(command.policy);
  else {
    await (await classifiers.get(command.close)?.catch(() => undefined))?.close();
    classifiers.delete(command.close);
  }
  freeSharedMemory();
  return null;
}

// As text, results cross to the main thread at a third of the cost.
answerQuestions(async (question: Slice | Command) =>
  JSON.stringify(
    "submissions" in question
      ? await (await classifiers.get(question.generation)!).classify(question.submissions, question)
      : await obey(question),
  ),
);
