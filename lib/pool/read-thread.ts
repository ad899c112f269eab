import { workerData } from "node:worker_threads";
import { entryBatches } from "../scan/entry-batches";
import { counted, inChunks } from "../scan/formats/streams";
import type { Stretch, Upload } from "./read-upload";
import { answerQuestions, yieldToOthers } from "./thread";

const { name, column, content } = workerData as Upload;
let bytesRead = 0;
const bytes = counted(inChunks(content), (length) => (bytesRead += length));
const batches = entryBatches([{ name, column, bytes }]);

yieldToOthers();
answerQuestions(async (): Promise<Stretch | null> => {
  const { done, value } = await batches.next();
  return done ? null : { entries: value, bytesRead };
});
