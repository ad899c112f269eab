/** The path of a request's target or of a whole URL, spelled as endpoints declare it. */
export function pathOf(url: string): string {
  // Some clients encode the colon. Other spellings stay unknown, or they would pass a proxy's rules for a path.
  return /^(?:https?:\/\/[^/?]*)?([^?]*)/i.exec(url)![1].replace(/%3a/i, ":");
}
