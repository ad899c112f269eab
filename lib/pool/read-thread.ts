import { workerData } from "node:worker_threads";
import { readOneMessage } from "../scan/formats/mail/one-message";
import { readFiles } from "../scan/formats/read-file";
import { counted, inChunks } from "../scan/formats/streams";
import type { Stretch, Upload } from "./read-upload";
import { answerQuestions, yieldToOthers } from "./thread";

/** Each question is answered with the next stretch of the file. */
function serveUpload({ content, ...file }: Upload): void {
  let bytesRead = 0;
  const bytes = counted(inChunks(content), (length) => (bytesRead += length));
  const stretches = readFiles([{ ...file, bytes }]);
  yieldToOthers();
  answerQuestions(async (): Promise<Stretch | null> => {
    const { done, value } = await stretches.next();
    return done ? null : { entries: value, bytesRead };
  });
}

// A thread that is given no file reads one message after another.
if (workerData) serveUpload(workerData);
else answerQuestions(readOneMessage);
