import { sigmoid, type Trust } from "../engine/card";
import { isInHeaders, type RequestPart } from "../features/request/parts";
import { maskPasswords } from "../input/passwords";
import type { Target } from "../input/target";
import { type Evidence, higherOf, type Scores } from "./evidence";
import { type Finding, verdictOf } from "./finding";
import { mitigate } from "./mitigations";
import { logOddsOf, type RequestScore } from "./request/detector";
import type { AttackKind, Result, Site } from "./result";
import { applyRules } from "./rules";
import { isFlagged, type Rated, SUSPICIOUS, type Verdict, worstOf } from "./verdict";

/** A hop, weighed. */
export interface Judged extends Rated, Pick<Evidence, "target" | "role" | "field" | "link" | "request"> {
  scores: Scores;
  reasons: Finding[];
}

export interface Decision {
  result: Pick<Result, "site" | "verdict" | "probability" | "detectors" | "reasons" | "hop">;
  /** The link that was submitted, and the hop that decided. Most often they are the same. */
  own: Judged;
  worst: Judged;
}

/** What speaks for a link, and would mislead beside a verdict that another hop gave. */
const REASSURING = new Set(["established", "brand-site", "managed-tenant", "private-address", "unfamiliar"]);

/** What a benign verdict rests on. */
const REPUTATIONS: Partial<Record<Site["kind"] | Trust, Finding>> = {
  established: {
    code: "established",
    message: "The link detector knows this site as established, which lowers its score.",
  },
  known: {
    code: "unfamiliar",
    message:
      "The link detector does not know this site as established, but its domain is not new, which lowers its score.",
  },
  unfamiliar: {
    code: "unfamiliar",
    message: "The link detector does not know this site, and judged it by its text alone.",
  },
  tenant: {
    code: "unfamiliar",
    message: "Anyone can publish on this platform, so the link was judged by its text alone.",
  },
};

const ATTACKS: Record<AttackKind, string> = {
  sqli: "SQL injection",
  xss: "cross-site scripting",
  traversal: "an attempt to read files that are not meant to be served",
  command: "command or code injection",
  other: "an attack on the site",
};

/** Judges every hop alike, and lets the worst decide. The first is the link that was submitted. */
export function decide(hops: Evidence[]): Decision {
  const [own, ...others] = hops.map(judge);
  const counted = others.filter(counts);
  const worst = worstOf([own, ...counted]);
  const result: Decision["result"] = {
    site: own.link?.site ?? null,
    verdict: worst.verdict,
    probability: counted.reduce((highest, hop) => Math.max(highest, hop.probability), own.probability),
    detectors: detectorsOf(own, worst),
    reasons: [...(worst === own ? own.reasons : reasonsOfBoth(own, worst)), ...wrapped(own.target)],
  };
  if (worst.field && worst.link) {
    result.hop = { url: maskPasswords(worst.target.url), host: worst.target.host!, site: worst.link.site };
  }
  return { result, own, worst };
}

function judge(hop: Evidence): Judged {
  const { scores, findings: mitigations } = mitigate(hop);
  const findings = applyRules(hop, scores);
  // A block entry is certain, where a rule only lifts a score into its band.
  const score = hop.listing?.list === "block" ? 1 : higherOf(scores);
  const { verdict, probability } = verdictOf(score, findings);
  if (probability > score) {
    const decisive =
      findings.find(({ severity }) => severity === "malicious") ?? findings.find(({ severity }) => isFlagged(severity));
    decisive!.message += " This raised the probability.";
  }
  const reasons = [...findings, ...mitigations, ...detectorReasons(hop, scores, verdict, findings)];
  return {
    target: hop.target,
    role: hop.role,
    field: hop.field,
    link: hop.link,
    request: hop.request,
    scores,
    probability,
    verdict,
    reasons,
  };
}

/** Wrapping a link or reporting an address changes no score, unless something is wrong with that hop itself. */
function counts({ role, verdict }: Judged): boolean {
  if (role === "carried") return true;
  return role === "relay" ? verdict !== "benign" : isFlagged(verdict);
}

function detectorReasons({ link, listing }: Evidence, scores: Scores, verdict: Verdict, given: Finding[]): Finding[] {
  const reasons: Finding[] = [];
  if (scores.link >= SUSPICIOUS) {
    reasons.push({ code: "link-model", message: "The link detector finds it like known phishing and malware links." });
    // The lookalike rule has named the brand already.
    const isNamed = ({ code }: Finding): boolean =>
      code === "borrowed-brand" && given.some((reason) => reason.code === "lookalike");
    reasons.push(...link!.signs().filter((sign) => !isNamed(sign)));
  }
  const kind = scores.request && attackIn(scores.request);
  if (kind) {
    reasons.push({
      code: "request-model",
      message: `The request detector finds text that looks like ${ATTACKS[kind]}${placeOf(scores.request!.parts[0].part)}.`,
    });
  }
  const reputation = verdict === "benign" && link && !listing && REPUTATIONS[link.trust ?? link.site.kind];
  return reputation ? [...reasons, reputation] : reasons;
}

/** A header or a cookie is named, since a result's URL does not show it. */
function placeOf(part: RequestPart): string {
  if (!isInHeaders(part)) return "";
  return part.parameter ? `, in the ${part.location} ${part.parameter}` : `, in a ${part.location}`;
}

function attackIn(request: RequestScore): AttackKind | null {
  return logOddsOf(request) >= 0 ? request.parts[0].kind : null;
}

/** Names the hop that decided and gives its reasons, and then those of the link itself that it does not repeat. */
function reasonsOfBoth(own: Judged, worst: Judged): Finding[] {
  const { host } = worst.target;
  const naming = worst.field
    ? { code: "carries-link", message: `It carries a link to ${host} and may redirect there. That link decides.` }
    : { code: "wrapper-decides", message: `It passes through ${host} on its way. That address decides.` };
  const given = new Set(worst.reasons.map(({ code }) => code));
  return [naming, ...worst.reasons, ...own.reasons.filter(({ code }) => !given.has(code) && !REASSURING.has(code))];
}

function wrapped({ url, wrappers }: Target): Finding[] {
  if (wrappers.length === 0) return [];
  const message = `Unwrapped from ${wrappers.map((wrapper) => wrapper.name).join(", then from ")}.`;
  return [{ code: "wrapped", message, chain: [...wrappers.map((wrapper) => wrapper.address), maskPasswords(url)] }];
}

/** The models' own scores: for the link that decided, and for the higher of its request and the submitted one. */
function detectorsOf(own: Judged, worst: Judged): Result["detectors"] {
  const link = worst.link ?? own.link;
  const [request] = [own.request, worst.request]
    .filter((each) => each !== null)
    .sort((a, b) => logOddsOf(b) - logOddsOf(a));
  return {
    link: link && { probability: sigmoid(link.logOdds) },
    request: request ? { probability: sigmoid(logOddsOf(request)), kind: attackIn(request) } : null,
  };
}
