import { decodeWords } from "postal-mime";
import type { Header } from "../../document";
import { domainOf } from "../host";
import { valuesOf } from "./senders";

/** `unaligned` passed, but for another domain than that of `From`. `none` was checked, and had nothing to go by. */
export type CheckResult = "pass" | "unaligned" | "fail" | "none";

/** What the receiving server found. A check that is absent was not made, or not reported, and says nothing. */
export interface Authentication {
  spf?: CheckResult;
  dkim?: CheckResult;
  dmarc?: CheckResult;
  arc?: CheckResult;
  /** What the domain of `From` asks receivers to do with mail that fails DMARC. */
  policy?: "none" | "quarantine" | "reject";
}

const CHECKS = ["spf", "dkim", "dmarc", "arc"] as const;
/** An error is a broken record or look-up, which says nothing of who sent the mail. */
const FAILURES = new Set(["fail", "softfail", "hardfail"]);
/** Of several signatures, the best counts. */
const BEST_FIRST: CheckResult[] = ["pass", "unaligned", "fail", "none"];
/** The property that names the domain which each check was made for. */
const CHECKED_DOMAIN = {
  spf: /\bsmtp\.mailfrom=(?:\S*@)?([\w.-]+)/,
  dkim: /\bheader\.(?:d=|i=\S*@)([\w.-]+)/,
  dmarc: /\bheader\.from=(?:\S*@)?([\w.-]+)/,
  arc: /(?!)/,
};
/** Google's and OpenDMARC's `p=`, Microsoft's `action=`, rspamd's `policy=` and Fastmail's long name for it. */
const POLICY =
  /(?:[\s(]p|\baction|\bpolicy(?:\.published-domain-policy|\.dmarc)?)=(?:o|pct\.)?(none|quarantine|reject)/;
/** Microsoft 365 and Outlook.com write no name of their own. */
const NAMELESS_SERVER = "protection.outlook.com";

interface ResultsHeader {
  server: string;
  /** Each result without the comments and quoted text in it, which a sender can shape, and with its comments. */
  results: { plain: string; commented: string }[];
}

/** RFC 8601, as it is really written. */
function parse(header: string): ResultsHeader {
  const text = (header.trimStart().startsWith("=?") ? decodeWords(header) : header).toLowerCase();
  const results = [{ plain: "", commented: "" }];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:\\.|[^"\\]){0,998}"|\\.|[^"\\();]+|./gs)) {
    const result = results.at(-1)!;
    if (token === "(") depth++;
    if (token === ";" && depth === 0) results.push({ plain: "", commented: "" });
    else if (!token.startsWith('"')) result.commented += token;
    // A quoted value is kept only where it is a plain name or address.
    if (depth === 0 && token !== ";") result.plain += token.replace(/^"(?:([\w.@+=-]*)"$|.*)/s, "$1");
    if (token === ")" && depth > 0) depth--;
  }
  const [first] = results[0].plain.trim().split(/\s/);
  return { server: first.includes("=") ? NAMELESS_SERVER : first, results };
}

/**
 * The receiving server puts its headers on top, and a sender can write any below. So only those count that are of the
 * operator's `mailServers` or, with none named, that follow each other from the top under one domain, as iCloud's do.
 */
function trusted(headers: ResultsHeader[], mailServers: string[]): ResultsHeader[] {
  const ownerOf = ({ server }: ResultsHeader): string => domainOf(server) ?? server;
  const isNamed = ({ server }: ResultsHeader): boolean => mailServers.some((name) => `.${server}`.endsWith(`.${name}`));
  const candidates = mailServers.length > 0 ? headers.filter(isNamed) : headers;
  const end = candidates.findIndex(
    (header, index) =>
      (mailServers.length === 0 && ownerOf(header) !== ownerOf(candidates[0])) ||
      (index > 0 && header.server === NAMELESS_SERVER),
  );
  return end < 0 ? candidates : candidates.slice(0, end);
}

/** Each check is taken from the highest trusted header that has it. `from` is the registrable domain of `From`. */
export function readAuthentication(headers: Header[], from?: string, mailServers: string[] = []): Authentication {
  const own = trusted(valuesOf(headers, "authentication-results").map(parse), mailServers);
  const authentication: Authentication = {};
  for (const check of CHECKS) {
    const pattern = new RegExp(String.raw`^\s*${check}\s*=\s*(\w+)`);
    const reported = own
      .map(({ results }) => results.filter(({ plain }) => pattern.test(plain)))
      .find(({ length }) => length > 0);
    if (!reported) continue;
    const outcomes = reported.map(({ plain }): CheckResult => {
      const [, outcome] = pattern.exec(plain)!;
      if (outcome !== "pass") return FAILURES.has(outcome) ? "fail" : "none";
      const checked = CHECKED_DOMAIN[check].exec(plain)?.[1];
      return !checked || (domainOf(checked) ?? checked) === from ? "pass" : "unaligned";
    });
    authentication[check] = BEST_FIRST.find((outcome) => outcomes.includes(outcome));
    const policy = check === "dmarc" && POLICY.exec(reported[0].commented);
    // Microsoft's `action` says what it did, which for a pass is nothing.
    if (policy && !/action=none/.test(policy[0])) authentication.policy = policy[1] as Authentication["policy"];
  }
  return authentication;
}
