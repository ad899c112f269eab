import { becomeReader } from "./reading";
import { answerQuestions, yieldToOthers } from "./thread";

yieldToOthers();
answerQuestions(becomeReader({ hasRoom: false }));
