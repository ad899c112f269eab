import type { Submission, UrlClassifier } from "../../index";
import type { Row } from "../tasks/task";
import type { ScoredRow } from "./evaluate";

const BATCH = 500;

/** A file with a `body` column holds requests, and often leaves out the method or the path's first slash. */
function submissionOf({ url, method, body, headers }: Row): Submission {
  return body === undefined ? { url } : { url: url.replace(/^\/?/, "/"), method: method || "GET", body, headers };
}

/** Scores rows as a user's call would: both detectors, carried links and the rules count. */
export async function classifyRows(classifier: UrlClassifier, rows: Row[]): Promise<ScoredRow[]> {
  const scored: ScoredRow[] = [];
  for (let start = 0; start < rows.length; start += BATCH) {
    const batch = rows.slice(start, start + BATCH);
    for (const [index, outcome] of (await classifier.classify(batch.map(submissionOf))).entries()) {
      const { label, source } = batch[index];
      const refused = "error" in outcome;
      const { probability, site } = refused ? { probability: 1 - label, site: null } : outcome;
      scored.push({ label, source, refused, probability, site });
    }
  }
  return scored;
}
