import { alongside } from "../alongside";
import type { Model } from "../engine/model";
import { type Hop, hopsOf } from "../input/hops";
import { domainOf } from "../input/host";
import { maskPasswords } from "../input/passwords";
import { readTarget } from "../input/read-target";
import { hasHost, InputError, orInputError, type Submission } from "../input/target";
import { decide } from "./decide";
import type { Evidence } from "./evidence";
import { linkDetector } from "./link/detector";
import { requestDetector } from "./request/detector";
import { explain } from "./explain";
import type { Policy } from "../policy/policy";
import type { Failure, Result } from "./result";

export interface ClassifyOptions {
  /** Adds the text that moved the score. */
  explain?: boolean;
}

/** Results keep the order of the submissions. Input that cannot be judged gets a Failure in its place. */
export type Classify = (submissions: Submission[], options?: ClassifyOptions) => Promise<(Result | Failure)[]>;

type Submitted = Pick<Submission, "isLinkOnly"> & { hops: Hop[] };

/**
 * The whole way of a URL. Each call goes by the policy that is current when it starts. Without a request model,
 * everything is judged as a link.
 */
export async function urlClassifier(
  linkModel: Model,
  requestModel?: Model,
  currentPolicy?: () => Policy | undefined,
): Promise<Classify> {
  const [scoreLinks, scoreRequests] = [linkDetector(linkModel), requestModel && (await requestDetector(requestModel))];
  const models = { link: linkModel.card.version, request: requestModel?.card.version ?? "" };

  /** Asks both detectors and the policy about each hop. Each model runs once, for all of them. */
  async function gatherEvidence(hops: Hop[], policy?: Policy): Promise<Evidence[]> {
    // A known wrapper whose target was read meets only the block list and the request detector.
    const links = await alongside(
      hops,
      ({ role, target }) => (role !== "wrapper" && hasHost(target) ? [target] : []),
      (all) => scoreLinks(all, policy?.data.brands),
    );
    const requests = await scoreRequests?.(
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
        request: requests?.[index] ?? null,
        listing: policy?.listing(target, link),
        brands: policy?.data.brands,
      };
    });
  }

  async function judge(submitted: Submitted[], isExplained: boolean): Promise<Result[]> {
    const policy = currentPolicy?.();
    const evidence = await alongside(
      submitted,
      ({ hops }) => hops,
      (hops) => gatherEvidence(hops, policy),
    );
    const decisions = evidence.map((hops, index) =>
      decide(submitted[index].isLinkOnly ? hops.map((hop) => ({ ...hop, request: null })) : hops),
    );
    const explanations = isExplained
      ? await explain(decisions, (links) => scoreLinks(links, policy?.data.brands))
      : undefined;
    return decisions.map(({ own, result }, index) => {
      const { url, host } = own.target;
      const { site, verdict, probability, detectors, reasons, hop } = result;
      const domain = host && domainOf(host);
      const whole: Result = {
        url: maskPasswords(url),
        host,
        domain,
        site,
        verdict,
        probability,
        detectors,
        reasons,
        models,
      };
      if (hop) whole.hop = hop;
      if (explanations) whole.explanation = explanations[index];
      return whole;
    });
  }

  return async (submissions, { explain: isExplained = false } = {}) => {
    const read = submissions.map((submission) =>
      orInputError(() => ({ hops: hopsOf(readTarget(submission)), isLinkOnly: submission.isLinkOnly })),
    );
    const judged = await alongside(
      read,
      (each) => (each instanceof InputError ? [] : [each]),
      (all) => judge(all, isExplained),
    );
    return read.map((each, index) =>
      each instanceof InputError ? { error: { code: each.code, message: each.message } } : judged[index][0],
    );
  };
}
