import { readSync } from "node:fs";
import { answerWithinCaps } from "../../readers/process/capped-process";
import { becomeReader, type Input, type Question } from "./reading";

/** The content of the one input comes on standard input, and only its length with the question. */
export type ProcessQuestion = Question | { input: Input; length: number };

/** Straight into place, since a stream's chunks would be one more copy. */
function standardInput(length: number): Buffer {
  const content = Buffer.allocUnsafeSlow(length);
  for (let filled = 0; filled < length;) {
    const count = readSync(0, content, filled, length - filled, null);
    if (count === 0) throw new Error("The input ended early.");
    filled += count;
  }
  return content;
}

const answer = becomeReader({ hasRoom: true });
answerWithinCaps(async (question: ProcessQuestion) =>
  question !== "next" && "input" in question
    ? answer({ ...question.input, content: standardInput(question.length) })
    : answer(question),
);
