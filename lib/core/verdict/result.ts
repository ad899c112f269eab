import type { AttackKind } from "../policy/exemption";
import type { Site } from "../sites/site";
import type { Finding } from "./finding";
import type { Verdict } from "./verdict";

export type { AttackKind, Site };

/** The reason that is added where a link's text names another site than its target. */
export const MISLEADING_LINK_TEXT = "misleading-link-text";

/** A range of the result's `url`, as [start, end) in UTF-16 units, that moved a detector's score. */
export interface Span {
  start: number;
  end: number;
  detector: "link" | "request";
  /** Log-odds that the detector loses without this text: above zero it raised the score. */
  weight: number;
}

/** The part of a request that carries the attack. */
export interface AttackSite {
  location: "path" | "query" | "fragment" | "body" | "header" | "cookie";
  /** The name of the parameter, cookie or (in lower case) header, or a path in a JSON body. Null where it has none. */
  parameter: string | null;
  decoded: string;
}

export interface Attack extends AttackSite {
  kind: AttackKind;
  probability: number;
}

export interface Explanation {
  /** Strongest first. */
  spans: Span[];
  /** The worst of `attacks`. */
  attack: AttackSite | null;
  /** Every part that was flagged, worst first, up to 100. */
  attacks: Attack[];
}

export interface Result {
  url: string;
  host: string | null;
  /** The registrable domain that owns the host. Null for an IP address or a bare path. */
  domain: string | null;
  /** Who controls the address. Null without a host. */
  site: Site | null;
  verdict: Verdict;
  probability: number;
  /** The link that decided, where that is one carried in `url`. */
  hop?: { url: string; host: string; site: Site };
  /** Each model's own score. The reasons say what moved the probability from the higher. */
  detectors: {
    link: { probability: number } | null;
    request: { probability: number; kind: AttackKind | null } | null;
  };
  reasons: Finding[];
  /** Each model's version, which is empty for one that was not loaded. */
  models: { link: string; request: string };
  explanation?: Explanation;
}

export interface Failure {
  error: { code: string; message: string };
}

export interface ModelInfo {
  name: string;
  version: string;
  /** ISO 8601. A message model that release 0.4.0 fitted does not say. */
  trainedAt?: string;
  /** The day of the latest threat that it learned from, where its data had dates. */
  newestThreat?: string;
}
