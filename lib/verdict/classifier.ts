import { join } from "node:path";
import { type Card, sigmoid } from "../engine/card";
import { loadModel, type Model } from "../engine/model";
import type { Device, Provider } from "../engine/session";
import { domainOf } from "../input/host";
import { readTarget } from "../input/read-target";
import { InputError, type Submission, type Target } from "../input/target";
import { SHIPPED_MODELS } from "../package-root";
import { decide } from "./decide";
import { hasHost, type LinkScore, scoreLinks } from "./detectors/link";
import { scoreRequests } from "./detectors/request";
import { explain } from "./explain";
import { type Policy, watchPolicy } from "./policy";
import { type Failure, type ModelInfo, type Reason, type Result, SUSPICIOUS } from "./result";

export interface ClassifierOptions {
  /** A bundle's folder. The shipped model where absent. */
  linkModel?: string;
  requestModel?: string;
  /** The operator's policy file. */
  policy?: string;
  /** The CPU where absent. */
  device?: Device;
  /** Gets what is wrong with the policy but does not stop it. Standard error where absent. */
  warn?: (warning: string) => void;
}

export interface Classifier {
  models: { link: ModelInfo; request: ModelInfo };
  /** The provider that ONNX Runtime runs them on. */
  device: Provider;
  /** Results keep the order of the submissions. Input that cannot be judged gets a Failure in its place. */
  classify(submissions: Submission[], options?: { explain?: boolean }): Promise<(Result | Failure)[]>;
  close(): Promise<void>;
}

const READS = { link: "link", request: "parts" } satisfies Record<string, Card["reads"]>;

async function loadDetector(detector: keyof typeof READS, bundle?: string, device?: Device): Promise<Model> {
  const directory = bundle ?? join(SHIPPED_MODELS, detector);
  const model = await loadModel(directory, device);
  if (model.card.reads === READS[detector] || model.card.reads === "whole") return model;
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

/** Loads both detectors on this thread. */
export async function loadClassifier(options: ClassifierOptions = {}): Promise<Classifier> {
  const linkModel = await loadDetector("link", options.linkModel, options.device);
  const requestModel = await loadDetector("request", options.requestModel, options.device);
  const watched = options.policy ? await watchPolicy(options.policy, { warn: options.warn }) : undefined;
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
    device: linkModel.provider,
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
