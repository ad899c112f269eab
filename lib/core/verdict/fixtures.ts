import { toLogOdds } from "../engine/card";
import { requestParts } from "../features/request/parts";
import { hopsOf } from "../input/hops";
import { readTarget } from "../input/read-target";
import { hasHost } from "../input/target";
import { reputationOf } from "../sites/site";
import { SiteTable } from "../sites/site-table";
import { decide, type Decision } from "./decide";
import type { Policy } from "../policy/policy";
import type { Evidence } from "./evidence";

// What the tests of verdicts share.

/** Decides as if the detectors had given every hop these probabilities, and knew no site. */
export function judgeWithScores(
  url: string,
  given: Record<"link" | "request", number>,
  policy?: Policy,
): Decision["result"] {
  const evidence = hopsOf(readTarget({ url })).map((hop): Evidence => {
    const { role, target } = hop;
    const reputation = role !== "wrapper" && hasHost(target) ? reputationOf(target, SiteTable.from([])) : null;
    const link = reputation && { ...reputation, logOdds: toLogOdds(given.link), signs: () => [] };
    const all = requestParts(target);
    const kept = all.filter((part) => !policy?.exemptionsOf(hop)(part));
    const parts = kept.map((part) => ({
      part,
      logOdds: toLogOdds(given.request),
      kind: "sqli" as const,
      isProbe: false,
    }));
    const request = { parts, floor: -Infinity, isExempted: kept.length < all.length };
    return { ...hop, link, request, listing: policy?.listing(target, link), brands: policy?.data.brands };
  });
  return decide(evidence).result;
}
