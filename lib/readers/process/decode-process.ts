import { type Content, failure, failureOf, type Job, type Opened, sizeOf } from "../decode/job";
import { openPdf } from "../decode/open-pdf";
import { openPicture, openSvg } from "../decode/open-picture";
import { answerWithinCaps } from "./capped-process";

/** A job to open, or one of its steps with the bytes that it may give back. */
export type Question = Job | { step: number; room: number };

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
    if ("step" in question) {
      let { room } = question;
      let isFull = false;
      for await (const content of opened!.steps[question.step].run()) {
        if (sizeOf(content) > room) isFull = true;
        else {
          room -= sizeOf(content);
          contents.push(content);
        }
      }
      if (isFull)
        contents.push(failure("unpacked-too-large", "It unpacks to more text and files than are read of one PDF."));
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
