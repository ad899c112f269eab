import { workerData } from "node:worker_threads";
import type { Device } from "../onnx/runtime";
import { type Command, ModelsHere, type Slice, type WholeJob } from "./classify-here";
import { answerQuestions, yieldToOthers } from "./thread";

const models = new ModelsHere(workerData as Device | undefined);
/** A worker that only gets links never loads the readers. */
let wholeHere: Promise<typeof import("./whole-here")> | undefined;

answerQuestions(async (question: Slice | WholeJob | Command) => {
  if ("content" in question)
    return (await (wholeHere ??= import("./whole-here"))).judgeHere(question, await models.of(question));
  const answer = await models.answer(question);
  if ("open" in question) yieldToOthers();
  return answer;
});
