export type Check = "spf" | "dkim" | "dmarc";

/** A check that is absent was not made, or not reported, and says nothing. */
export type Authentication = Partial<Record<Check, "pass" | "fail" | "none">>;

const RESULT = /(?:^|;)\s*(spf|dkim|dmarc)\s*=\s*(\w+)/g;
const FAILURES = new Set(["fail", "softfail", "hardfail", "permerror"]);

/**
 * Reads the receiving server's `Authentication-Results` (RFC 8601). It puts its headers on top, one or several, and a
 * sender can write any below. So each check is taken from the highest header that has it, among those of that server.
 */
export function readAuthentication(headers: string[]): Authentication {
  const plain = headers.map((header) => header.toLowerCase().replace(/"[^"]*"|\([^()]*\)/g, " "));
  const serverOf = (header: string): string => /^\s*([^\s;=]*)/.exec(header)![1];
  const foreign = plain.findIndex((header) => serverOf(header) !== serverOf(plain[0]));
  const own = foreign < 0 ? plain : plain.slice(0, foreign);
  return Object.assign({}, ...own.reverse().map(resultsIn));
}

function resultsIn(header: string): Authentication {
  const results: Authentication = {};
  for (const [, name, result] of header.matchAll(RESULT)) {
    const check = name as Check;
    // A message may have several signatures, and one good one is enough.
    if (results[check] === "pass") continue;
    results[check] = result === "pass" ? "pass" : FAILURES.has(result) ? "fail" : "none";
  }
  return results;
}
