/** From the mildest to the worst. */
const VERDICTS = ["benign", "unknown", "suspicious", "malicious"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The probabilities at which each verdict begins. */
export const SUSPICIOUS = 0.5;
export const MALICIOUS = 0.8;

export interface Rated {
  verdict: Verdict;
  probability: number;
}

/** The one order of verdicts: above zero where `a` is worse. Of two alike, the more probable threat is. */
export function compareVerdicts(a: Rated, b: Rated): number {
  return VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || a.probability - b.probability;
}

/** Of equals, the first. */
export function worstOf<T extends Rated>(all: T[]): T {
  return all.reduce((worst, each) => (compareVerdicts(each, worst) > 0 ? each : worst));
}

export function worstFirst<T extends Rated>(all: T[]): T[] {
  return all.toSorted((a, b) => compareVerdicts(b, a));
}

export function isFlagged(verdict: string | undefined): boolean {
  return verdict === "malicious" || verdict === "suspicious";
}

/** Two decimals, cut and not rounded: 0.497 must not read as the 0.50 of a flag, nor 0.999 as certainty. */
export function formatProbability(probability: number): string {
  return probability.toFixed(16).slice(0, 4);
}
