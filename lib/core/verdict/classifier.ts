import { join } from "node:path";
import { alongside } from "../alongside";
import { type Bundle, readBundle } from "../../host/bundle-files";
import type { Card } from "../engine/card";
import { loadModel, type Model } from "../engine/model";
import type { Device, Provider } from "../../host/onnx/session";
import { extended } from "../../extended";
import { type Hop, hopsOf } from "../input/hops";
import { domainOf } from "../input/host";
import { maskPasswords } from "../input/passwords";
import { readTarget } from "../input/read-target";
import { hasHost, InputError, orInputError, type Submission } from "../input/target";
import { SHIPPED_MODELS } from "../../package-root";
import type { Evidence } from "./adjustments";
import { decide } from "./decide";
import { linkDetector } from "./link/detector";
import { requestDetector } from "./request/detector";
import { explain } from "./explain";
import type { Policy } from "../policy/policy";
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

export type Bundles = Record<keyof typeof READS, Bundle>;

/** Loads both detectors, and the policy, on this thread. */
export async function loadClassifier(options: ClassifierOptions = {}): Promise<Classifier> {
  const bundles = await readBundles(options);
  // The readers of feeds are slow to load, and most runs have no policy.
  const watched = options.policy
    ? await (await import("../../host/policy/watch-policy")).watchPolicy(options.policy, { warn: options.warn })
    : undefined;
  const classifier = await classifierOf(bundles, watched ?? {}, options.device).catch((error) => {
    watched?.close();
    throw error;
  });
  return { ...classifier, close: () => (watched?.close(), classifier.close()) };
}

/** Each call goes by the policy that is current when it starts. */
export async function classifierOf(
  bundles: Bundles,
  policy: { current?: Policy },
  device?: Device,
): Promise<Classifier> {
  const linkModel = await loadModel(bundles.link, device);
  const requestModel = await loadModel(bundles.request, device);
  const [scoreLinks, scoreRequests] = [linkDetector(linkModel), await requestDetector(requestModel)];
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
    return hops.map(({ target, role, around, field }, index) => {
      const link = links[index].at(0) ?? null;
      return {
        target,
        role,
        around,
        field,
        link,
        request: requests[index],
        listing: policy?.listing(target, link),
        brands: policy?.brands,
      };
    });
  }

  async function judge(submitted: Hop[][], isExplained: boolean): Promise<Result[]> {
    const evidence = await alongside(
      submitted,
      (hops) => hops,
      (hops) => gatherEvidence(hops, policy.current),
    );
    const decisions = evidence.map(decide);
    const explanations = isExplained ? await explain(decisions, scoreLinks) : undefined;
    return decisions.map(({ own, result }, index) => {
      const { url, host } = own.target;
      const whole = { url: maskPasswords(url), host, domain: host && domainOf(host), ...result, models };
      return explanations ? extended(whole, { explanation: explanations[index] }) : whole;
    });
  }

  return {
    models: { link: describe(linkModel), request: describe(requestModel) },
    device: linkModel.provider,
    async classify(submissions, { explain: isExplained = false } = {}) {
      const read = submissions.map((submission) => orInputError(() => hopsOf(readTarget(submission))));
      const judged = await alongside(
        read,
        (hops) => (hops instanceof InputError ? [] : [hops]),
        (all) => judge(all, isExplained),
      );
      return read.map((hops, index) =>
        hops instanceof InputError ? { error: { code: hops.code, message: hops.message } } : judged[index][0],
      );
    },
    close: async () => void (await Promise.all([linkModel.close(), requestModel.close()])),
  };
}

const READS = { link: "link", request: "parts" } satisfies Record<string, Card["reads"]>;

export async function readBundles({ linkModel, requestModel }: ClassifierOptions): Promise<Bundles> {
  const [link, request] = await Promise.all([readBundleOf("link", linkModel), readBundleOf("request", requestModel)]);
  return { link, request };
}

async function readBundleOf(detector: keyof typeof READS, directory = join(SHIPPED_MODELS, detector)): Promise<Bundle> {
  const bundle = await readBundle(directory);
  const { reads, recipe } = bundle.card;
  if (reads === READS[detector] || reads === "whole") return bundle;
  throw new Error(`${join(directory, "card.json")} describes no ${detector} model: its recipe is "${recipe}".`);
}

function describe({ card: { name, version, trainedAt, newestThreat } }: Model): ModelInfo {
  return { name, version, trainedAt, ...(newestThreat && { newestThreat }) };
}
