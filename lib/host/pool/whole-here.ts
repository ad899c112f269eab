// Makes a worker read small messages and pastes itself, which spares them three crossings between threads.
import { InputError } from "../../core/input/target";
import type { Detectors } from "../../core/verdict/judge-document";
import type { Decoded, Job } from "../../readers/decode/job";
import { decoder } from "../../readers/document/decoded";
import { largeInput, SMALL_INPUT_BYTES } from "../../readers/limits";
import type { WholeJob } from "./classify-here";
import { judgeWhole, readWhole } from "./whole";
import { askParent } from "./thread";

let timesTooLarge = 0;
decoder.decode = askParent<Job, Decoded>();
largeInput.bytes = SMALL_INPUT_BYTES;
largeInput.onFound = () => {
  timesTooLarge++;
  throw new Error("It unpacks to too much for a worker.");
};

/** The result or the refusal in JSON, or nothing where it needs a reader that can be ended. */
export async function judgeHere(job: WholeJob, detectors: Detectors): Promise<string> {
  const before = timesTooLarge;
  try {
    const read = await readWhole(job);
    // It may have been another that was read meanwhile, which costs this one no more than time.
    return timesTooLarge > before ? "" : JSON.stringify(await judgeWhole(job, read, detectors));
  } catch (error) {
    if (timesTooLarge > before) return "";
    if (!(error instanceof InputError)) throw error;
    return JSON.stringify({ error: { code: error.code, message: error.message } });
  }
}
