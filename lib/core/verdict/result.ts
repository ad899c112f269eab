import type { Site } from "../sites/site";

export type { Site };
export type Verdict = "malicious" | "suspicious" | "benign" | "unknown";
export type AttackKind = "sqli" | "xss" | "traversal" | "command" | "other";

export interface Reason {
  code: string;
  message: string;
  /** On `wrapped`: each redirector, outermost first, and then the target. */
  chain?: string[];
  /** On `lookalike`: the brand that is imitated. */
  brand?: string;
  /** On `lookalike`: the host in Unicode, as a reader sees it. */
  shown?: string;
  /** On `lookalike`: the odd stretches of `shown`, as [start, end) in UTF-16 units. */
  marks?: [number, number][];
}

/** The reason that a scan adds where a link's text names another site than its target. */
export const MISLEADING_LINK_TEXT = "misleading-link-text";

/** A stretch of the result's `url`, as [start, end) in UTF-16 units, that moved a detector's score. */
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
  reasons: Reason[];
  /** Each model's version. */
  models: { link: string; request: string };
  explanation?: Explanation;
}

export interface Failure {
  error: { code: string; message: string };
}

export interface ModelInfo {
  name: string;
  version: string;
  /** ISO 8601. */
  trainedAt: string;
  /** The day of the latest threat that it learned from, where its data had dates. */
  newestThreat?: string;
}

/** The probabilities at which each verdict begins. */
export const SUSPICIOUS = 0.5;
export const MALICIOUS = 0.8;

/** `isUnread` says that something was hidden or not read, which is never called benign. */
export function verdictOf(probability: number, isUnread: boolean): Verdict {
  if (probability >= MALICIOUS) return "malicious";
  if (probability >= SUSPICIOUS) return "suspicious";
  return isUnread ? "unknown" : "benign";
}

/** Two decimals, cut and not rounded: 0.497 must not read as the 0.50 of a flag, nor 0.999 as certainty. */
export function formatProbability(probability: number): string {
  return probability.toFixed(16).slice(0, 4);
}
