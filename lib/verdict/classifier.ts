import { join } from "node:path";
import { alongside } from "../alongside";
import type { Card } from "../engine/card";
import { loadModel, type Model } from "../engine/model";
import type { Device, Provider } from "../engine/session";
import { type Hop, hopsOf } from "../input/hops";
import { domainOf } from "../input/host";
import { maskPasswords } from "../input/passwords";
import { readTarget } from "../input/read-target";
import { hasHost, InputError, orInputError, type Submission } from "../input/target";
import { SHIPPED_MODELS } from "../package-root";
import type { Evidence } from "./adjustments";
import { decide } from "./decide";
import { linkDetector } from "./detectors/link";
import { requestDetector } from "./detectors/request";
import { explain } from "./explain";
import type { Policy } from "./policy/policy";
import { watchPolicy } from "./policy/watch-policy";
import type { Failure, ModelInfo, Result } from "./result";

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

/** Loads both detectors on this thread. */
export async function loadClassifier(options: ClassifierOptions = {}): Promise<Classifier> {
  const linkModel = await loadBundleOf("link", options.linkModel, options.device);
  const requestModel = await loadBundleOf("request", options.requestModel, options.device);
  const [scoreLinks, scoreRequests] = [linkDetector(linkModel), await requestDetector(requestModel)];
  const watched = options.policy ? await watchPolicy(options.policy, { warn: options.warn }) : undefined;
  const models = { link: linkModel.card.version, request: requestModel.card.version };

  /** Asks both detectors and the policy about each hop. Each model runs once, for all of them. */
  async function gatherEvidence(hops: Hop[], policy?: Policy): Promise<Evidence[]> {
    // A known wrapper whose target was read meets only the block list and the request detector.
    const links = await alongside(
      hops,
      ({ role, target }) => (role !== "wrapper" && hasHost(target) ? [target] : []),
      scoreLinks,
    );
    const requests = await scoreRequests(
      hops.map((hop) => ({ target: hop.target, exempts: policy?.exemptionsOf(hop) })),
    );
    return hops.map((hop, index) => {
      const [link = null] = links[index];
      return {
        ...hop,
        link,
        request: requests[index],
        listing: policy?.listing(hop.target, link),
        brands: policy?.brands,
      };
    });
  }

  async function resultOf(hops: Evidence[], isExplained: boolean): Promise<Result> {
    const decision = decide(hops);
    const { url, host } = decision.own.target;
    const result = { url: maskPasswords(url), host, domain: host && domainOf(host), ...decision.result, models };
    return isExplained ? { ...result, explanation: await explain(decision, scoreLinks) } : result;
  }

  return {
    models: { link: describe(linkModel), request: describe(requestModel) },
    device: linkModel.provider,
    async classify(submissions, { explain: isExplained = false } = {}) {
      const read = submissions.map((submission) => orInputError(() => hopsOf(readTarget(submission))));
      const evidence = await alongside(
        read,
        (hops) => (hops instanceof InputError ? [] : hops),
        (hops) => gatherEvidence(hops, watched?.current),
      );
      const outcomes: (Result | Failure)[] = [];
      for (const [index, hops] of read.entries()) {
        if (hops instanceof InputError) outcomes.push({ error: { code: hops.code, message: hops.message } });
        else outcomes.push(await resultOf(evidence[index], isExplained));
      }
      return outcomes;
    },
    async close() {
      watched?.close();
      await Promise.all([linkModel.close(), requestModel.close()]);
    },
  };
}

const READS = { link: "link", request: "parts" } satisfies Record<string, Card["reads"]>;

async function loadBundleOf(detector: keyof typeof READS, bundle?: string, device?: Device): Promise<Model> {
  const directory = bundle ?? join(SHIPPED_MODELS, detector);
  const model = await loadModel(directory, device);
  if (model.card.reads === READS[detector] || model.card.reads === "whole") return model;
  await model.close();
  throw new Error(
    `${join(directory, "card.json")} describes no ${detector} model: its recipe is "${model.card.recipe}".`,
  );
}

function describe({ card: { name, version, trainedAt, newestThreat } }: Model): ModelInfo {
  return { name, version, trainedAt, ...(newestThreat && { newestThreat }) };
}
