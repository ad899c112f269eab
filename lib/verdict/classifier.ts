import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { sigmoid } from "../engine/calibration";
import type { Card } from "../engine/card";
import { loadModel, type Model } from "../engine/model";
import { domainOf } from "../input/domain";
import { readTarget } from "../input/read-target";
import { InputError, type Submission, type Target } from "../input/target";
import { decide } from "./decide";
import { explain } from "./explain";
import { type Policy, watchPolicy } from "./policy";
import type { Failure, ModelInfo, Reason, Result } from "./result";
import { hasHost, type LinkScore, scoreLinks } from "./score-links";
import { scoreRequests } from "./score-requests";
import { SUSPICIOUS } from "./thresholds";

export interface ClassifierOptions {
  /** A bundle's folder. The shipped model where absent. */
  linkModel?: string;
  requestModel?: string;
  /** The operator's policy file. */
  policy?: string;
}

export interface Classifier {
  models: { link: ModelInfo; request: ModelInfo };
  /** Results keep the order of the submissions. Input that cannot be judged gets a Failure in its place. */
  classify(submissions: Submission[], options?: { explain?: boolean }): Promise<(Result | Failure)[]>;
  close(): Promise<void>;
}

export const SHIPPED_MODELS = join(dirname(fileURLToPath(import.meta.url)), "..", "..", "models");

async function loadDetector(directory: string, reads: Card["reads"], detector: string): Promise<Model> {
  const model = await loadModel(directory);
  if (model.card.reads === reads || model.card.reads === "whole") return model;
  await model.close();
  throw new Error(
    `${join(directory, "card.json")} describes no ${detector} model: its recipe is "${model.card.recipe}".`,
  );
}

function tryReading(submission: Submission): Target | Failure {
  try {
    return readTarget(submission);
  } catch (error) {
    if (error instanceof InputError) return { error: { code: error.code, message: error.message } };
    throw error;
  }
}

function linkReasons(link: LinkScore | null, probability: number): Reason[] {
  if (link?.destination && link.logOdds >= 0) {
    const message = `It carries a link to ${link.destination} and may redirect there. The link score is that link's.`;
    return [{ code: "carries-link", message }];
  }
  if (!link?.established || probability >= SUSPICIOUS) return [];
  return [
    { code: "established", message: "The link detector knows this site as established, which lowers its score." },
  ];
}

export async function createClassifier(options: ClassifierOptions = {}): Promise<Classifier> {
  const linkModel = await loadDetector(options.linkModel ?? join(SHIPPED_MODELS, "link"), "link", "link");
  const requestModel = await loadDetector(options.requestModel ?? join(SHIPPED_MODELS, "request"), "parts", "request");
  const watched = options.policy ? await watchPolicy(options.policy) : undefined;
  const describe = ({ card: { name, version, trainedAt } }: Model): ModelInfo => ({ name, version, trainedAt });
  const versions = { link: linkModel.card.version, request: requestModel.card.version };

  async function judge(targets: Target[], policy: Policy | undefined, explained: boolean): Promise<Result[]> {
    const links = await scoreLinks(linkModel, targets.filter(hasHost));
    const requests = await scoreRequests(requestModel, targets, policy);
    const results: Result[] = [];
    let nextLink = 0;
    for (const [index, target] of targets.entries()) {
      const link = target.host === null ? null : links[nextLink++];
      const request = requests[index];
      const detectors: Result["detectors"] = {
        link: link && { probability: sigmoid(link.logOdds) },
        request: request && {
          probability: sigmoid(request.logOdds),
          kind: request.logOdds >= 0 ? request.parts[0].kind : null,
        },
      };
      const { verdict, probability, reasons } = decide(target, detectors, policy, link?.established);
      results.push({
        url: target.url,
        host: target.host,
        domain: target.host && domainOf(target.host),
        verdict,
        probability,
        detectors,
        reasons: [...reasons, ...linkReasons(link, probability)],
        models: versions,
        ...(explained && { explanation: await explain(linkModel, target, link, request) }),
      });
    }
    return results;
  }

  return {
    models: { link: describe(linkModel), request: describe(requestModel) },
    async classify(submissions, { explain: explained = false } = {}) {
      const read = submissions.map(tryReading);
      const targets = read.filter((item): item is Target => !("error" in item));
      const results = await judge(targets, watched?.current, explained);
      let next = 0;
      return read.map((item) => ("error" in item ? item : results[next++]));
    },
    async close() {
      watched?.close();
      await Promise.all([linkModel.close(), requestModel.close()]);
    },
  };
}
