import { destinationsIn } from "../features/link/destinations";
import type { Target } from "../input/target";
import { isOpaque } from "../sites/hidden-targets";
import type { Policy } from "./policy";
import { type AttackKind, MALICIOUS, type Reason, type Result, SUSPICIOUS, type Verdict } from "./result";
import { findings } from "./rules";
import type { Finding } from "./rules/finding";

type Decision = Pick<Result, "verdict" | "probability" | "reasons">;

const ATTACKS: Record<AttackKind, string> = {
  sqli: "SQL injection",
  xss: "cross-site scripting",
  traversal: "an attempt to read files that are not meant to be served",
  command: "command or code injection",
  other: "an attack on the site",
};

const HELD_BACK: Reason = {
  code: "link-held-back",
  message: "Honest and harmful links look alike on this service, so the link detector's score was held below 0.5.",
};

/**
 * Weighs the detectors' scores, the rules and the operator's policy.
 * `established` says that the link model knows the domain as long-standing and honest.
 */
export function decide(target: Target, detectors: Result["detectors"], policy?: Policy, established = false): Decision {
  const listing = policy?.listing(target);
  const allowed = listing?.list === "allow";
  // Trust in a site says nothing of what is sent to it, so an allow entry leaves the request detector on.
  const scored = allowed ? 0 : (detectors.link?.probability ?? 0);
  const link = holdBackIfOpaque(scored, target);
  const modelled = Math.max(link, detectors.request?.probability ?? 0);

  const found = findings(target, { brands: policy?.brands, established, linkFlagged: link >= SUSPICIOUS }).filter(
    (finding) => !allowed || finding.code === "wrapped",
  );
  const ruled = Math.max(modelled, ...found.map((finding) => raise(modelled, finding.raisesTo)));
  const probability = listing?.list === "block" ? 1 : ruled;

  const reasons = [
    ...(listing ? [listing.reason] : []),
    ...found.map((finding) => toReason(finding, modelled)),
    ...(link < scored ? [HELD_BACK] : []),
    ...modelReasons(link, detectors.request),
    ...(policy?.exemptionReasons(target) ?? []),
  ];
  return { verdict: verdictOf(probability, reasons), probability, reasons };
}

/** A shortener's key is noise to the link detector, and must not flag a link. A URL that it spells out may. */
function holdBackIfOpaque(probability: number, target: Target): number {
  const ceiling = 0.4 + 0.09 * probability;
  return probability > ceiling && isOpaque(target) && destinationsIn(target.resource).length === 0
    ? ceiling
    : probability;
}

/** Squeezes the scale into a higher band. Links that a rule raises so keep the order that the model gave them. */
function raise(probability: number, band: Finding["raisesTo"]): number {
  if (band === "malicious") return MALICIOUS + (1 - MALICIOUS) * probability;
  if (band === "suspicious") return SUSPICIOUS + ((MALICIOUS - SUSPICIOUS) * probability) / MALICIOUS;
  return probability;
}

function toReason({ raisesTo, ...reason }: Finding, modelled: number): Reason {
  const raised = raise(modelled, raisesTo) > modelled;
  return raised ? { ...reason, message: `${reason.message} This raised the probability.` } : reason;
}

function modelReasons(link: number, request: Result["detectors"]["request"]): Reason[] {
  const reasons: Reason[] = [];
  if (link >= SUSPICIOUS) {
    reasons.push({ code: "link-model", message: "The link detector finds it like known phishing and malware links." });
  }
  if (request && request.probability >= SUSPICIOUS) {
    const attack = ATTACKS[request.kind ?? "other"];
    reasons.push({ code: "request-model", message: `The request detector finds text that looks like ${attack}.` });
  }
  return reasons;
}

function verdictOf(probability: number, reasons: Reason[]): Verdict {
  if (probability >= MALICIOUS) return "malicious";
  if (probability >= SUSPICIOUS) return "suspicious";
  return reasons.some((reason) => reason.code === "opaque") ? "unknown" : "benign";
}
