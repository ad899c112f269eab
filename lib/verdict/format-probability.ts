/** Two decimals, cut and not rounded: 0.497 must not read as the 0.50 of a flag, nor 0.999 as certainty. */
export function formatProbability(probability: number): string {
  return probability.toFixed(16).slice(0, 4);
}
