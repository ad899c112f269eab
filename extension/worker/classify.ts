import { createLinkClassifier, type Failure, parseBundle, type Result } from "@/lib/core";
import type { Policy } from "@/lib/core/policy/policy";
import type { Classify } from "@/lib/core/verdict/classify-urls";
import { isFlagged } from "@/lib/core/verdict/verdict";
import { TABLE_FILES } from "../files";
import { managedPolicy } from "./managed-policy";
import { lazily, readModelFiles, runtime } from "./runtime";

let policy: Policy | undefined;
const loadClassifier = lazily(async () =>
  createLinkClassifier(parseBundle(await readModelFiles(TABLE_FILES)), runtime, () => policy),
);

/** Judges links as the server does, by the administrator's policy. */
export const classify: Classify = async (submissions, options) => {
  try {
    const [classifier, managed] = await Promise.all([loadClassifier(), managedPolicy()]);
    policy = managed.policy;
    return await classifier.classify(submissions, options);
  } catch (error) {
    const message = `The model could not be run: ${(error as Error).message}`;
    return submissions.map(() => ({ error: { code: "model-failed", message } }));
  }
};

/** Far below what the core refuses. */
const PATH_LENGTH = 2000;

/** The core refuses a link that is too long or too deeply wrapped. Padding must not get one past, so its start is asked. */
export async function classifyAddress(url: string): Promise<Result | Failure> {
  const [whole] = await classify([{ url }]);
  if (!("error" in whole)) return whole;
  const { origin, pathname, search } = new URL(url);
  const starts = [pathname + search, pathname, "/"].map((rest) => ({ url: origin + rest.slice(0, PATH_LENGTH) }));
  const start = (await classify(starts)).find((outcome) => "verdict" in outcome);
  return start && isFlagged(start.verdict) ? start : whole;
}
