/** The probabilities at which each verdict begins. */
export const SUSPICIOUS = 0.5;
export const MALICIOUS = 0.8;
