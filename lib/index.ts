import { createReadStream } from "node:fs";
import { InputError, type Submission } from "./core/input/target";
import { classifyMessage, type MessageResult } from "./scan/classify-message";
import type { Bytes, ReadOptions } from "./readers/entry";
import { checkDocumentSize } from "./readers/limits";
import { readOneMessage } from "./readers/mail/one-message";
import { type InputFile, readFiles } from "./readers/read-file";
import { inChunks } from "./readers/streams";
import type { Batch } from "./scan/row";
import { scan } from "./scan/scan";
import { type Classifier, type ClassifierOptions, loadClassifier } from "./core/verdict/classifier";
import type { Failure, Result } from "./core/verdict/result";

export { InputError, type ClassifierOptions, type Submission };
export type {
  Attack,
  AttackKind,
  AttackSite,
  Explanation,
  Failure,
  ModelInfo,
  Reason,
  Result,
  Site,
  Span,
  Verdict,
} from "./core/verdict/result";
export type { Batch, MessageResult, ReadOptions };
export type { Source, Unread } from "./readers/entry";
export { type ClientRow, groupsBy, type HostRow, type MessageRow, type UnreadPart } from "./scan/groups/groups";
export { isNotRead, type Outcome, outcomeOf, type ScanRow } from "./scan/row";
export { type Summary, Tally } from "./scan/tally";

/** A path, or content with a name that helps to tell its kind. */
export type FileToScan = string | { name: string; content: string | Uint8Array | Bytes };

export interface ClassifyOptions {
  /** Adds the text that moved the score. */
  explain?: boolean;
}

export interface UrlClassifier extends Omit<Classifier, "classify"> {
  /** Rejects with an InputError where the input cannot be judged. */
  classify(input: string | Submission, options?: ClassifyOptions): Promise<Result>;
  /** Results keep the order of the inputs. One that cannot be judged gets a Failure in its place. */
  classify(inputs: (string | Submission)[], options?: ClassifyOptions): Promise<(Result | Failure)[]>;
  /** Judges a whole e-mail, raw or as Outlook's .msg. Rejects with an InputError where it is not one message. */
  classifyMessage(message: string | Uint8Array): Promise<MessageResult>;
  /** Judges every URL in the files, as `sentinel scan` does. What cannot be read is a row too, so it never rejects for that. */
  scan(files: FileToScan | FileToScan[], options?: ReadOptions): AsyncGenerator<Batch>;
}

/** Loads the models, once. They run on the calling thread. */
export async function createClassifier(options?: ClassifierOptions): Promise<UrlClassifier> {
  const classifier = await loadClassifier(options);

  async function classify(
    input: string | Submission | (string | Submission)[],
    how?: ClassifyOptions,
  ): Promise<unknown> {
    const submissions = [input].flat().map((each) => (typeof each === "string" ? { url: each } : each));
    const outcomes = await classifier.classify(submissions, how);
    if (Array.isArray(input)) return outcomes;
    const [outcome] = outcomes;
    if ("error" in outcome) throw new InputError(outcome.error.code, outcome.error.message);
    return outcome;
  }
  return {
    ...classifier,
    classify: classify as UrlClassifier["classify"],
    async classifyMessage(message) {
      checkDocumentSize(message.length);
      return classifyMessage(await readOneMessage(Buffer.from(message)), classifier.classify);
    },
    scan: (files, how) => scan(readFiles([files].flat().map((file) => toInputFile(file, how))), classifier.classify),
  };
}

function toInputFile(file: FileToScan, options?: ReadOptions): InputFile {
  // A generator opens its file only when its turn comes.
  async function* bytes(): Bytes {
    const content = typeof file === "string" ? createReadStream(file) : file.content;
    yield* typeof content === "string" || content instanceof Uint8Array ? inChunks(Buffer.from(content)) : content;
  }
  return { ...options, name: typeof file === "string" ? file : file.name, bytes: bytes() };
}
