import { createReadStream } from "node:fs";
import type { Batch } from "./scan/batch";
import { InputError, type Submission } from "./core/input/target";
import type { ClassifyOptions } from "./core/verdict/classify-urls";
import type { TextResult } from "./core/verdict/paste/judge-paste";
import type { MessageResult } from "./core/verdict/reply";
import { using } from "./host/live-models";
import { type ClassifierOptions, loadClassifier } from "./host/load-classifier";
import type { Bytes, ReadOptions } from "./readers/entry";
import { checkDocumentSize, checkPasteSize } from "./readers/limits";
import { readOneMessage } from "./readers/mail/one-message";
import { readPastedText } from "./readers/pasted-text";
import { type InputFile, readFiles } from "./readers/read-file";
import { inChunks } from "./readers/streams";
import { scan } from "./scan/scan";
import type { Failure, ModelInfo, Result } from "./core/verdict/result";

export { InputError, type ClassifierOptions, type Submission };
export type {
  Attack,
  AttackKind,
  AttackSite,
  Explanation,
  Failure,
  ModelInfo,
  Result,
  Site,
  Span,
} from "./core/verdict/result";
export type { Finding as Reason } from "./core/verdict/finding";
export type { Verdict } from "./core/verdict/verdict";
export type { Batch, ClassifyOptions, MessageResult, ReadOptions, TextResult };
export type { Source } from "./core/document";
export type { UnreadPart } from "./core/verdict/reply";
export { isNotRead, type Unread } from "./core/verdict/row";
export { type ClientRow, groupsBy, type HostRow, type MessageRow } from "./scan/groups/groups";
export { type Outcome, outcomeOf, type ScanRow } from "./scan/row";
export { type Summary, Tally } from "./scan/tally";

/** A path, or content with a name that helps to tell its kind. */
export type FileToScan = string | { name: string; content: string | Uint8Array | Bytes };

// Spelled out, so that the package's types need not hold the core's.
export interface UrlClassifier {
  readonly models: Record<"link" | "request" | "message", ModelInfo>;
  readonly device: "cpu" | "cuda";
  close(): Promise<void>;
  /** Rejects with an InputError where the input cannot be judged. */
  classify(input: string | Submission, options?: ClassifyOptions): Promise<Result>;
  /** Results keep the order of the inputs. One that cannot be judged gets a Failure in its place. */
  classify(inputs: (string | Submission)[], options?: ClassifyOptions): Promise<(Result | Failure)[]>;
  /** Judges a whole e-mail, raw or as Outlook's .msg. Rejects with an InputError where it is not one message. */
  classifyMessage(message: string | Uint8Array): Promise<MessageResult>;
  /** Judges whatever a person pasted. Rejects with an InputError where that holds nothing to judge. */
  classifyText(text: string, options?: ClassifyOptions): Promise<TextResult>;
  /** Judges every URL in the files, as `sentinel scan` does. What cannot be read is a row too, so it never rejects for that. */
  scan(files: FileToScan | FileToScan[], options?: ReadOptions): AsyncGenerator<Batch>;
}

/** Loads the models, and again when one is replaced. They run on the calling thread. */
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
    get models() {
      return classifier.current.models;
    },
    get device() {
      return classifier.current.device;
    },
    classify: classify as UrlClassifier["classify"],
    async classifyMessage(content) {
      checkDocumentSize(content.length);
      const message = await readOneMessage(Buffer.from(content));
      return using(classifier.acquire(), ({ classifyMessage }) => classifyMessage(message));
    },
    async classifyText(text, how) {
      checkPasteSize(text.length);
      return using(classifier.acquire(), ({ classifyText }) =>
        classifyText(text, { ...how, readText: readPastedText }),
      );
    },
    async *scan(files, how) {
      const { opened, release } = classifier.acquire();
      try {
        yield* scan(readFiles([files].flat().map((file) => toInputFile(file, how))), opened);
      } finally {
        release();
      }
    },
    close: classifier.close,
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
