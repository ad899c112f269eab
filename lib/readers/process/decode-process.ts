import { type Content, failureOf, type Job, type Opened } from "../decode/job";
import { openPdf } from "../decode/open-pdf";
import { openPicture, openSvg } from "../decode/open-picture";
import { answerWithinCaps } from "./capped-process";

/** A job to open, or the number of one of its steps. */
export type Question = Job | number;

export interface Answer {
  contents: Content[];
  /** The page of each step of the job that was opened. */
  pages?: (number | undefined)[];
}

const OPENERS = { pdf: openPdf, picture: openPicture, svg: openSvg };
let opened: Opened | undefined;
const MAX_GARBAGE_BYTES = 32 * 1024 * 1024;
let externalAfterCollection = 0;

function collect(): void {
  gc!();
  externalAfterCollection = process.memoryUsage().external;
}

answerWithinCaps(async (question: Question): Promise<Answer> => {
  const contents: Content[] = [];
  try {
    if (typeof question === "number") {
      for await (const content of opened!.steps[question].run()) contents.push(content);
      // Pixels lie outside the heap, so V8 is in no hurry, and they would count against the next step.
      if (process.memoryUsage().external > externalAfterCollection + MAX_GARBAGE_BYTES) collect();
      return { contents };
    }
    opened?.close?.();
    opened = undefined;
    const { buffer, byteOffset, length } = question.content;
    opened = await OPENERS[question.kind](Buffer.from(buffer, byteOffset, length));
    return { contents, pages: opened.steps.map(({ page }) => page) };
  } catch (error) {
    // After a trap, a WebAssembly program's memory cannot be trusted with the next file.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { contents: [...contents, failureOf(error)] };
  }
});
