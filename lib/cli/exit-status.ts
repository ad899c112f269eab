import type { Summary } from "../scan/tally";

export const EXIT = { clean: 0, flagged: 1, error: 2 } as const;

/** Nearly every real log has a bad line, so bad rows do not hide a flag. They do keep a scan from being clean. */
export function exitStatus({ outcomes, unreadFiles }: Summary): number {
  if (unreadFiles > 0) return EXIT.error;
  if (outcomes.malicious + outcomes.suspicious > 0) return EXIT.flagged;
  return outcomes.error > 0 ? EXIT.error : EXIT.clean;
}
