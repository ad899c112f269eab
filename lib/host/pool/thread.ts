import { constants, getPriority, setPriority } from "node:os";
import { join } from "node:path";
import { parentPort, type ResourceLimits, Worker } from "node:worker_threads";
import { DIST } from "../../package-root";
import { disableTelemetry } from "../onnx/telemetry";

/** A worker thread that answers questions. */
export interface Thread<Question, Answer> {
  /** Rejects if the thread dies before it answers. Buffers in `transfer` move to it, in place of being copied. */
  ask(question: Question, transfer?: ArrayBuffer[]): Promise<Answer>;
  /** Resolves with the cause, however the thread ends. */
  ended: Promise<Error>;
  stop(): Promise<void>;
}

export interface ThreadOptions {
  data?: unknown;
  limits?: ResourceLimits;
  onWarning?: (warning: string) => void;
}

type Message<Answer> = { id: number; answer: Answer } | { warning: string };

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
  const waiting = new Map<number, { resolve(answer: Answer): void; reject(error: Error): void }>();
  let lastId = 0;
  let cause: Error | undefined;

  worker.on("message", (message: Message<Answer>) => {
    if ("warning" in message) return onWarning?.(message.warning);
    waiting.get(message.id)!.resolve(message.answer);
    waiting.delete(message.id);
  });
  worker.on("error", (error: Error) => (cause = error));
  const ended = new Promise<Error>((resolve) =>
    worker.on("exit", () => {
      cause ??= new Error("The thread was stopped.");
      for (const { reject } of waiting.values()) reject(cause);
      resolve(cause);
    }),
  );

  return {
    ended,
    ask: (question, transfer) =>
      new Promise((resolve, reject) => {
        if (cause) return reject(cause);
        waiting.set(++lastId, { resolve, reject });
        worker.postMessage({ id: lastId, question }, transfer);
      }),
    stop: async () => void (await worker.terminate()),
  };
}

/** The worker's side. An error that `answer` throws ends the thread, and reaches whoever asked. */
export function answerQuestions<Question, Answer>(answer: (question: Question) => Promise<Answer>): void {
  parentPort!.on("message", async ({ id, question }: { id: number; question: Question }) =>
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
