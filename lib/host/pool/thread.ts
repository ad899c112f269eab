import { constants, getPriority, setPriority } from "node:os";
import { join } from "node:path";
import { parentPort, type ResourceLimits, Worker } from "node:worker_threads";
import { DIST } from "../../package-root";
import { disableTelemetry } from "../onnx/telemetry";

/** A worker thread that answers one question at a time. */
export interface Thread<Question, Answer> {
  /** Rejects if the thread dies before it answers. Buffers in `transfer` move to it, in place of being copied. */
  ask(question: Question, transfer?: ArrayBuffer[]): Promise<Answer>;
  /** Gives it something to go by from its next question on. */
  tell(news: unknown): void;
  /** Resolves with the cause, however the thread ends. */
  ended: Promise<Error>;
  stop(): Promise<void>;
}

export interface ThreadOptions {
  data?: unknown;
  limits?: ResourceLimits;
  onWarning?: (warning: string) => void;
}

type Message<Answer> = { answer: Answer } | { warning: string };

/** Starts one of the programs that the build makes of `lib/host/pool/*-thread.ts`. */
export function startThread<Question, Answer>(
  name: string,
  { data, limits, onWarning }: ThreadOptions,
): Thread<Question, Answer> {
  // The new thread could not do it for itself.
  disableTelemetry();
  const worker = new Worker(join(DIST, `${name}-thread.js`), {
    workerData: data,
    resourceLimits: limits,
    execArgv: [],
  });
  let waiting: { resolve(answer: Answer): void; reject(error: Error): void } | undefined;
  let cause: Error | undefined;

  worker.on("message", (message: Message<Answer>) => {
    if ("warning" in message) return onWarning?.(message.warning);
    waiting?.resolve(message.answer);
    // Or an idle thread would keep its last answer alive.
    waiting = undefined;
  });
  worker.on("error", (error: Error) => (cause = error));
  const ended = new Promise<Error>((resolve) =>
    worker.on("exit", () => {
      cause ??= new Error("The thread was stopped.");
      waiting?.reject(cause);
      resolve(cause);
    }),
  );

  return {
    ended,
    ask: (question, transfer) =>
      new Promise((resolve, reject) => {
        if (cause) return reject(cause);
        waiting = { resolve, reject };
        worker.postMessage({ question }, transfer);
      }),
    tell: (news) => worker.postMessage({ news }),
    stop: async () => void (await worker.terminate()),
  };
}

/** The worker's side. An error that `answer` throws ends the thread, and reaches whoever asked. */
export function answerQuestions<Question, Answer, News>(
  answer: (question: Question) => Promise<Answer>,
  hear?: (news: News) => void,
): void {
  parentPort!.on("message", async (message: { question: Question } | { news: News }) => {
    if ("news" in message) hear?.(message.news);
    else parentPort!.postMessage({ answer: await answer(message.question) });
  });
}

/** Lets the main thread and single calls have the processor first. Only Linux gives each thread its own priority. */
export function yieldToOthers(): void {
  if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}

export function sendWarning(warning: string): void {
  parentPort!.postMessage({ warning });
}
