import { hash } from "node:crypto";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { type Content, type Decoded, failure, failureOf, type Job, sizeOf } from "../decode/job";
import { DECODER_MEMORY, DECODER_OUTPUT, DECODER_SECONDS, inMebibytes } from "../limits";
import { type CappedProcess, CapPassed, type Caps, startProcess } from "./capped-process";
import type { Part, Question } from "./decode-process";

/** After this, a long PDF lets the jobs that wait go first. */
const TURN_SECONDS = 1;
/** WebAssembly never gives memory back, so a process that has grown by more is replaced. */
const MAX_KEPT_BYTES = 160 * 1024 * 1024;
const IDLE_MS = 60_000;
const OUT_OF_TIME = "The time for this file's pictures and PDFs ran out here, and the rest was not read.";

interface Progress extends Decoded {
  pages?: Part["pages"];
  step: number;
  room: number;
}

/** One process serves the whole program, so that its cap is the cap of all. It starts with the first job. */
const turns = pLimit(1);
let running: CappedProcess<Question, void, Part> | undefined;
let idle: NodeJS.Timeout | undefined;

/** The digests of pictures in which there was nothing. Mail brings the same logos again and again. */
const blank = new LRUCache<string, true>({ max: 5000 });

/** Everything in a PDF or a picture. What passes a cap ends the process, and a new one goes on with the next step. */
export async function decode(job: Job, signal?: AbortSignal): Promise<Decoded> {
  const digest = job.kind !== "pdf" && job.kind + hash("sha256", job.content, "base64");
  if (digest && blank.get(digest)) return { contents: [], seconds: 0 };
  const room = DECODER_OUTPUT.bytes + DECODER_OUTPUT.perByte * job.content.length;
  const progress: Progress = { contents: [], seconds: 0, step: 0, room };
  while (!progress.pages || progress.step < progress.pages.length) {
    signal?.throwIfAborted();
    if (progress.seconds >= job.seconds) {
      progress.contents.push({ ...failure("too-slow", OUT_OF_TIME), page: progress.pages?.[progress.step] });
      break;
    }
    await turns(() => takeTurn(job, progress, signal));
  }
  if (digest && progress.contents.length === 0) blank.set(digest, true);
  return { contents: progress.contents, seconds: progress.seconds };
}

async function takeTurn(job: Job, progress: Progress, signal?: AbortSignal): Promise<void> {
  if (signal?.aborted) return;
  clearTimeout(idle);
  const caps = {
    seconds: DECODER_SECONDS.ofStep,
    bytes: DECODER_MEMORY.bytes + DECODER_MEMORY.perByte * job.content.length,
  };
  const [wasUsed, firstStep] = [running !== undefined, progress.step];
  const decoder = (running ??= start(caps));
  decoder.caps = caps;
  const stop = (): Promise<void> => ((running = undefined), decoder.stop());
  const [before, usedBefore] = [progress.seconds, decoder.used.seconds];
  let isOpen = false;

  decoder.onPart = ({ contents, pages }) => {
    const page = pages ? undefined : progress.pages![progress.step++];
    if (pages) [progress.pages, isOpen] = [pages, true];
    for (const content of contents) {
      progress.contents.push({ page, ...content });
      progress.room -= sizeOf(content);
    }
    progress.seconds = before + decoder.used.seconds - usedBefore;
  };

  const isWorn = (): boolean => decoder.used.bytes > MAX_KEPT_BYTES + (isOpen ? 3 * job.content.length : 0);
  try {
    do {
      await decoder.ask({ job: isOpen ? undefined : job, step: progress.step, room: progress.room });
      const isTurnOver = turns.pendingCount > 0 && progress.seconds - before > TURN_SECONDS;
      if (isTurnOver || isWorn() || progress.seconds >= job.seconds || signal?.aborted) break;
    } while (progress.step < progress.pages!.length);
    isOpen = false;
    if (isWorn()) await stop();
    else idle = setTimeout(stop, IDLE_MS).unref();
  } catch (error) {
    await stop();
    // What earlier steps left behind may have been the cause, so only a new process can tell.
    if (error instanceof CapPassed && error.cap === "bytes" && (wasUsed || progress.step > firstStep))
      return takeTurn(job, progress, signal);
    // What it took died with it, so it is charged all that it could have.
    progress.seconds += caps.seconds;
    progress.contents.push({ ...whyEnded(error, caps.bytes), page: progress.pages?.[progress.step] });
    if (isOpen) progress.step++;
    else progress.pages = [];
  }
}

function start(caps: Caps): CappedProcess<Question, void, Part> {
  const source = import.meta.url.endsWith(".ts") ? join(import.meta.dirname, "decode-process.ts") : undefined;
  const decoder = startProcess<Question, void, Part>("decode", { caps, source, nodeOptions: ["--expose-gc"] });
  void decoder.ended.then(() => running === decoder && (running = undefined));
  return decoder;
}

function whyEnded(error: unknown, maxBytes: number): Content {
  if (!(error instanceof CapPassed)) return failureOf(error);
  const memory = inMebibytes(maxBytes - (maxBytes % 2 ** 20));
  return error.cap === "seconds"
    ? failure("too-slow", `It could not be decoded in ${DECODER_SECONDS.ofStep} seconds of processor time.`)
    : failure("out-of-memory", `It could not be decoded in ${memory} of memory.`);
}
