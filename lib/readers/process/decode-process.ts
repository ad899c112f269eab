import { getHeapStatistics } from "node:v8";
import { type Content, failure, failureOf, type Job, type Opened, sizeOf, type Step } from "../decode/job";
import { openPdf } from "../decode/open-pdf";
import { openPicture, openSvg } from "../decode/open-picture";
import { answerWithinCaps } from "./capped-process";

/** Where to go on, in a job that is to be opened or in the one that is open, and the bytes that it may give back. */
export interface Question {
  job?: Job;
  step: number;
  room: number;
}

/** What came of a step, or of opening a job. */
export interface Part {
  contents: Content[];
  /** The page of each step of the job that was opened. */
  pages?: (number | undefined)[];
}

/** Steps follow each other for this long, so that a small file never waits for a busy parent to ask for the next. */
const UNASKED_MS = 100;
const OPENERS = { pdf: openPdf, picture: openPicture, svg: openSvg };
let opened: Opened | undefined;
const MAX_GARBAGE_BYTES = 32 * 1024 * 1024;
let externalAfterCollection = 0;

function collect(): void {
  gc!();
  externalAfterCollection = getHeapStatistics().external_memory;
}

async function open({ kind, content: { buffer, byteOffset, length } }: Job): Promise<Part> {
  opened?.close?.();
  opened = undefined;
  try {
    opened = await OPENERS[kind](Buffer.from(buffer, byteOffset, length));
    return { contents: [], pages: opened.steps.map(({ page }) => page) };
  } catch (error) {
    return { contents: [survived(error)], pages: [] };
  }
}

async function run(step: Step, room: number): Promise<Content[]> {
  const contents: Content[] = [];
  let isFull = false;
  try {
    for await (const content of step.run()) {
      if (sizeOf(content) > room) isFull = true;
      else {
        room -= sizeOf(content);
        contents.push(content);
      }
    }
  } catch (error) {
    return [...contents, survived(error)];
  }
  if (isFull)
    contents.push(failure("unpacked-too-large", "It unpacks to more text and files than are read of one PDF."));
  // Pixels lie outside the heap, so V8 is in no hurry, and they would count against the next step.
  if (getHeapStatistics().external_memory > externalAfterCollection + MAX_GARBAGE_BYTES) collect();
  return contents;
}

function survived(error: unknown): Content {
  // After a trap, a WebAssembly program's memory cannot be trusted with the next file.
  if (error instanceof WebAssembly.RuntimeError) throw error;
  return failureOf(error);
}

answerWithinCaps(async ({ job, step, room }: Question, tell: (part: Part) => Promise<void>) => {
  if (job) await tell(await open(job));
  const until = performance.now() + UNASKED_MS;
  for (const each of opened?.steps.slice(step) ?? []) {
    const contents = await run(each, room);
    for (const content of contents) room -= sizeOf(content);
    await tell({ contents });
    if (performance.now() > until) break;
  }
});
