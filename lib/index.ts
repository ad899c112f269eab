import { InputError, type Submission } from "./input/target";
import { type Classifier, type ClassifierOptions, loadClassifier } from "./verdict/classifier";
import type { Failure, Result } from "./verdict/result";

export { InputError, type ClassifierOptions, type Submission };
export type * from "./verdict/result";

export interface ClassifyOptions {
  /** Adds the text that moved the score. */
  explain?: boolean;
}

export interface UrlClassifier extends Omit<Classifier, "classify"> {
  /** Rejects with an InputError where the input cannot be judged. */
  classify(input: string | Submission, options?: ClassifyOptions): Promise<Result>;
  /** Results keep the order of the inputs. One that cannot be judged gets a Failure in its place. */
  classify(inputs: (string | Submission)[], options?: ClassifyOptions): Promise<(Result | Failure)[]>;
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
  return { ...classifier, classify: classify as UrlClassifier["classify"] };
}
