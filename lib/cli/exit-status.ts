import type { Summary } from "../scan/tally";

export const EXIT = { clean: 0, flagged: 1, error: 2 } as const;

/**
 * Nearly every real log has a bad line, and every mailbox an attachment that is not read, so these do not hide a
 * flag. They do keep a scan from being clean.
 */
export function exitStatus({ outcomes, unreadFiles, unreadParts, flaggedMessages }: Summary): number {
  if (unreadFiles > unreadParts) return EXIT.error;
  if (outcomes.malicious + outcomes.suspicious + flaggedMessages > 0) return EXIT.flagged;
  return outcomes.error > 0 ? EXIT.error : EXIT.clean;
}
