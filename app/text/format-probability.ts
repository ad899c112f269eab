/** Two decimals, rounded down: 0.497 must not read as the 0.50 of a flag, nor 0.999 as certainty. */
export function formatProbability(probability: number): string {
  // The epsilon keeps 0.29, which is 28.999… hundredths in binary, at 0.29.
  return (Math.floor(probability * 100 + 1e-9) / 100).toFixed(2);
}
