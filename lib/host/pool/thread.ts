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
}

/** Starts one of the programs that the build makes of `lib/host/pool/*-thread.ts`. */
export function startThread<Question, Answer>(
  name: string,
  { data, limits, onWarning }: ThreadOptions,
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

  worker.on("message", (message: Answered<Answer> | { warning: string }) =>
    "warning" in message ? onWarning?.(message.warning) : questions.settle(message),
  );
  worker.on("error", (error: Error) => (cause = error));
  return {
    ask: questions.ask,
    ended: new Promise((resolve) => worker.on("exit", () => resolve(questions.end(cause)))),
    stop: async () => void (await worker.terminate()),
  };
}

/** The worker's side. An error that `answer` throws ends the thread, and reaches whoever asked. */
export function answerQuestions<Question, Answer>(answer: (question: Question) => Promise<Answer>): void {
  parentPort!.on("message", async ({ id, question }: Asked<Question>) =>
    parentPort!.postMessage({ id, answer: await answer(question) }),
  );
}

/** Lets the main thread and single calls have the processor first. Only Linux gives each thread its own priority. */
export function yieldToOthers(): void {
  if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}

export function sendWarning(warning: string): void {
  parentPort!.postMessage({ warning });
}
