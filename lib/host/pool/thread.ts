import { constants, getPriority, setPriority } from "node:os";
import { join } from "node:path";
import { parentPort, type ResourceLimits, Worker } from "node:worker_threads";
import { DIST } from "../../package-root";
import { disableTelemetry } from "../onnx/telemetry";
import { type Answered, type Answerer, type Asked, Questions } from "../../readers/process/questions";

export interface ThreadOptions {
  data?: unknown;
  limits?: ResourceLimits;
  onWarning?: (warning: string) => void;
  /** Answers what the thread asks with `askParent`. It must not reject. */
  onQuestion?(question: never): Promise<unknown>;
}

/** Starts one of the programs that the build makes of `lib/host/pool/*-thread.ts`. */
export function startThread<Question, Answer>(
  name: string,
  { data, limits, onWarning, onQuestion }: ThreadOptions,
): Answerer<Question, Answer> {
  // The new thread could not do it for itself.
  disableTelemetry();
  const worker = new Worker(join(DIST, `${name}-thread.js`), {
    workerData: data,
    resourceLimits: limits,
    execArgv: [],
  });
  const questions = new Questions<Question, Answer>((message) => worker.postMessage(message));
  let cause = new Error("The thread was stopped.");

  worker.on("message", async (message: Answered<Answer> | Asked<never> | { warning: string }) => {
    if ("answer" in message) questions.settle(message);
    else if ("warning" in message) onWarning?.(message.warning);
    else worker.postMessage({ id: message.id, answer: await onQuestion!(message.question) });
  });
  worker.on("error", (error: Error) => (cause = error));
  return {
    ask: questions.ask,
    ended: new Promise((resolve) => worker.on("exit", () => resolve(questions.end(cause)))),
    stop: async () => void (await worker.terminate()),
  };
}

/** The worker's side. An error that `answer` throws ends the thread, and reaches whoever asked. */
export function answerQuestions<Question, Answer>(answer: (question: Question) => Promise<Answer>): void {
  parentPort!.on("message", async (message: Asked<Question> | Answered<unknown>) => {
    if ("question" in message) parentPort!.postMessage({ id: message.id, answer: await answer(message.question) });
  });
}

/** For one kind of question in each thread. */
export function askParent<Question, Answer>(): (question: Question) => Promise<Answer> {
  const questions = new Questions<Question, Answer>((message) => parentPort!.postMessage(message));
  parentPort!.on("message", (message: Asked<unknown> | Answered<Answer>) => {
    if ("answer" in message) questions.settle(message);
  });
  return questions.ask;
}

/** Lets the main thread and single calls have the processor first. Only Linux gives each thread its own priority. */
export function yieldToOthers(): void {
  if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}

export function sendWarning(warning: string): void {
  parentPort!.postMessage({ warning });
}
