import { fork } from "node:child_process";
import type { Socket } from "node:net";
import { constants, getPriority, setPriority } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { DIST, PACKAGE_ROOT } from "../../package-root";
import { type Answered, type Answerer, type Asked, Questions } from "./questions";

/** What one answer may take: processor time, and memory over the process's size at rest. */
export interface Caps {
  seconds: number;
  bytes: number;
}

export class CapPassed extends Error {
  constructor(readonly cap: keyof Caps) {
    super(`A process was ended for passing its cap of ${cap}.`);
  }
}

export interface CappedProcess<Question, Answer, Part = never> extends Answerer<Question, Answer> {
  /** For the questions that follow. */
  caps: Caps;
  /** As of its last message: all its processor time, and how far it has grown. */
  used: Caps;
  /** Gets what it tells on its way to an answer. */
  onPart?(part: Part): void;
}

export interface ProcessOptions {
  caps: Caps;
  /** Its standard input, which unlike a question is sent without a copy. */
  input?: Uint8Array;
  /** Runs in place of the built program, for a caller that is not built either. */
  source?: string;
  nodeOptions?: string[];
}

/**
 * Starts one of the `*-process.ts` programs. A thread would not do: its limits leave out buffers and WebAssembly, it
 * cannot be stopped inside native code, and what it frees is not all given back.
 */
export function startProcess<Question, Answer, Part = never>(
  name: string,
  { caps, input, source, nodeOptions = [] }: ProcessOptions,
): CappedProcess<Question, Answer, Part> {
  const [program, loader] = source ? [source, ["--import", "tsx"]] : [join(DIST, `${name}-process.js`), []];
  const child = fork(program, {
    cwd: PACKAGE_ROOT,
    execArgv: [...loader, ...nodeOptions],
    // Otherwise glibc keeps large buffers that were freed, and they would count against the cap.
    env: { ...process.env, MALLOC_MMAP_THRESHOLD_: String(2 ** 20) },
    serialization: "advanced",
    // The libraries' warnings may quote the file, and nothing of a file is logged.
    stdio: ["pipe", "pipe", "ignore", "ipc"],
  });
  // Writing fails only once the process has ended, which is reported below.
  child.stdin?.on("error", () => {}).end(input);
  const questions = new Questions<Question, Answer>((message) => child.send({ ...message, caps: self.caps }, () => {}));
  let cause = new Error("the process that read it stopped");

  child.stdout?.on("data", (said) => {
    const cap = /^passed (seconds|bytes)$/m.exec(said)?.[1];
    if (cap) cause = new CapPassed(cap as keyof Caps);
  });
  child.on("message", (message: (Answered<Answer> | { part: Part }) & { used: Caps }) => {
    self.used = message.used;
    if ("part" in message) return self.onPart!(message.part);
    // An idle process keeps no program from ending.
    for (const handle of handles) handle?.unref();
    questions.settle(message);
  });
  const handles = [child, child.channel, child.stdout as Socket | null];
  const ended = new Promise<Error>((resolve) => {
    child.on("close", () => resolve(questions.end(cause)));
    child.on("error", (error) => resolve(questions.end(error)));
  });

  const self: CappedProcess<Question, Answer, Part> = {
    caps,
    used: { seconds: 0, bytes: 0 },
    ended,
    ask(question) {
      for (const handle of handles) handle?.ref();
      return questions.ask(question);
    },
    async stop() {
      for (const handle of handles) handle?.ref();
      child.kill("SIGKILL");
      await ended;
    },
  };
  return self;
}

/** Runs in a thread of its own, since the main one may be deep in a library. It is sent as text, so it imports nothing. */
function enforce(limits: Float64Array, write: (fd: number, text: string) => void): void {
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    const isLate = (user + system) / 1e6 > limits[1] || process.uptime() > limits[2];
    if (!isLate && process.memoryUsage.rss() <= limits[0]) return;
    try {
      write(1, `\npassed ${isLate ? "seconds" : "bytes"}\n`);
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  }, 10);
}

/** For work that waits and so takes no processor time. */
const WALL_CLOCK_FACTOR = 30;

/** The process's side. The cap of time starts anew with each part that it tells. An error that it throws ends the process. */
export function answerWithinCaps<Question, Answer, Part = never>(
  answer: (question: Question, tell: (part: Part) => Promise<void>) => Promise<Answer>,
): void {
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const limits = new Float64Array(new SharedArrayBuffer(24)).fill(Infinity);
  const watchdog = `(${enforce})(require("node:worker_threads").workerData, require("node:fs").writeSync)`;
  new Worker(watchdog, { eval: true, workerData: limits, execArgv: [] }).unref();
  const bytesAtRest = process.memoryUsage.rss();
  const usage = (): Caps => {
    const { user, system } = process.cpuUsage();
    return { seconds: (user + system) / 1e6, bytes: process.memoryUsage.rss() - bytesAtRest };
  };

  process.on("message", async ({ id, question, caps }: Asked<Question> & { caps: Caps }) => {
    const arm = (used: Caps): void =>
      limits.set([
        bytesAtRest + caps.bytes,
        used.seconds + caps.seconds,
        process.uptime() + caps.seconds * WALL_CLOCK_FACTOR,
      ]);
    async function tell(part: Part): Promise<void> {
      const used = usage();
      limits.fill(Infinity, 1);
      // It has left before the next is begun, so a death costs only the part that caused it.
      await new Promise((resolve) => process.send!({ part, used }, resolve));
      arm(used);
    }
    arm(usage());
    const answered = await answer(question, tell);
    limits.fill(Infinity, 1);
    process.send!({ id, answer: answered, used: usage() });
  });
  // It ends with its parent, which may want to finish its calls after a signal to the whole group.
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
}
