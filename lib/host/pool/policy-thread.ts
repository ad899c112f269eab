import { workerData } from "node:worker_threads";
import type { Policy } from "../../core/policy/policy";
import { watchPolicy } from "../policy/watch-policy";
import { inSharedMemory } from "../shared-memory";
import { freeSharedMemory } from "./free-memory";
import { answerQuestions, sendWarning, yieldToOthers } from "./thread";

yieldToOthers();
let notify = (): void => {};
const watched = await watchPolicy(workerData as string, { warn: sendWarning, onChange: () => notify() });
let given: Policy | undefined;

// The first question gets the policy at once, and each later one waits for a change.
answerQuestions(async () => {
  if (watched.current === given) await new Promise<void>((resolve) => (notify = resolve));
  given = watched.current;
  given.moveTo(inSharedMemory);
  freeSharedMemory();
  return given;
});
