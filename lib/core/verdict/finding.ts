import { MALICIOUS, type Rated, SUSPICIOUS, type Verdict } from "./verdict";

export type Severity = Exclude<Verdict, "benign">;

/** What a rule or a detector has to say. A result lists its findings as `reasons`. */
export interface Finding {
  code: string;
  /** The mildest verdict that it allows. Absent where it only explains. */
  severity?: Severity;
  /** The text that it is about: a host, an address, a file's name, some words. */
  about?: string;
  message: string;
  /** On `wrapped`: each redirector, outermost first, and then the target. */
  chain?: string[];
  /** On `lookalike`: the brand that is imitated. */
  brand?: string;
  /** On `lookalike`: the host in Unicode, as a reader sees it. */
  shown?: string;
  /** On `lookalike`: the odd ranges of `shown`, as [start, end) in UTF-16 units. */
  marks?: [number, number][];
}

/** Squeezes the scale into a severity's band, so that what rules raise keeps the order that a model gave it. */
function raised(score: number, severity?: Severity): number {
  if (severity === "malicious") return MALICIOUS + (1 - MALICIOUS) * score;
  return severity === "suspicious" ? SUSPICIOUS + ((MALICIOUS - SUSPICIOUS) * score) / MALICIOUS : score;
}

/** The one way from a model's probability and the findings to a verdict. */
export function verdictOf(score: number, findings: Pick<Finding, "severity">[]): Rated {
  const probability = findings.reduce((highest, { severity }) => Math.max(highest, raised(score, severity)), score);
  if (probability >= SUSPICIOUS) return { verdict: probability >= MALICIOUS ? "malicious" : "suspicious", probability };
  return { verdict: findings.some(({ severity }) => severity) ? "unknown" : "benign", probability };
}

export function hasReason({ reasons }: { reasons: Finding[] }, code: string): boolean {
  return reasons.some((reason) => reason.code === code);
}
