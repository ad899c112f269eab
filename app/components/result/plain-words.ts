// What the banner says, for someone who is no expert. The findings below it have the reasons in full.
import { hasReason } from "@/lib/core/verdict/finding";
import type { AttackKind, Result, Site } from "@/lib/core/verdict/result";
import { isFlagged } from "@/lib/core/verdict/verdict";
import { isUnproven, VERDICT_STYLES } from "./verdict-style";

const HIDDEN_BY: Record<NonNullable<Site["hides"]>, string> = {
  shortener: "shortens links for anyone",
  tracker: "counts clicks for anyone who sends mail or ads",
  redirector: "passes visitors on to other sites",
  form: "lets anyone publish a form",
  file: "lets anyone share a file",
};

const ATTACK_AIMS: Record<AttackKind, string> = {
  sqli: "tries to give orders to the site’s database",
  xss: "tries to run a stranger’s script in the site’s pages",
  traversal: "tries to read the site’s private files",
  command: "tries to run commands on the site’s server",
  other: "probes or attacks the site",
};

/** Reasons that tell how a link was read, or why a score was lowered. They never explain an alarm. */
const NO_ALARM =
  /^(?:wrapped|wrapper-decides|established|unfamiliar|published-file|opaque|carries-link|passed-along|link-held-back|private-address|brand-site|managed-tenant|code-host|stored-file|policy-(?:allow|exempt))$/;

export function headingOf(result: Result): string {
  const { label } = VERDICT_STYLES[result.verdict];
  if (!isUnproven(result)) return label;
  return `${label}, but ${result.site!.kind === "tenant" ? "anyone can publish here" : "the site is unfamiliar"}`;
}

/** The words that follow the site's name. */
export function describeSite({ kind, platform, hides, history }: Site, { verdict }: Result): string {
  switch (kind) {
    case "established":
      return `is an established site${isFlagged(verdict) ? ", but that does not clear what follows its name" : ""}.`;
    case "tenant":
      return `belongs to whoever signed up for it. Anyone can publish on ${platform}, which does not vouch for them.`;
    case "hidden":
      return `${HIDDEN_BY[hides ?? "redirector"]}. The link does not show who is behind it.`;
    case "private":
      return "is on your own machine or network.";
    case "unfamiliar":
      return `is not among the established sites that this checker knows. ${describeAge(history)}`;
  }
}

function describeAge(history: Site["history"]): string {
  if (!history) return "It may be new, small or fake.";
  return history.known
    ? `It was already in use before ${history.before}, though an old site can be hacked or sold.`
    : `There is no record of it before ${history.before}, so it may be new, small or fake.`;
}

export function mainReasonOf(result: Result): string {
  const { verdict, reasons, site, detectors } = result;
  const find = (code: string): Result["reasons"][number] | undefined => reasons.find((each) => each.code === code);
  if (verdict === "unknown") return "What lies behind it cannot be told from its text, so it may be anything.";
  if (verdict === "benign") {
    if (find("policy-allow")) return "Your administrator’s list allows it.";
    const doubt = find("misleading-link-text") ?? find("lookalike");
    const threats = result.models.request ? `${site ? "phishing, malware or " : ""}an attack` : "phishing or malware";
    return doubt?.message ?? `Nothing in its text looks like ${threats}.`;
  }
  if (find("policy-block")) return "Your administrator’s list blocks it.";
  const brand = find("lookalike")?.brand;
  if (brand) return `The address is made to look like ${brand}’s, but it is not theirs.`;
  if (find("request-model")) return `It carries text that ${ATTACK_AIMS[detectors.request?.kind ?? "other"]}.`;
  if (find("link-model")) {
    // The strongest fact behind the flag follows it, where there is one.
    const fact = reasons[reasons.indexOf(find("link-model")!) + 1];
    const because = fact && !NO_ALARM.test(fact.code) ? ` ${fact.message}` : "";
    return `The address looks like those of known phishing and malware links.${because}`;
  }
  return (reasons.find(({ code }) => !NO_ALARM.test(code)) ?? reasons[0])?.message ?? "";
}

export function adviceFor(result: Result): string {
  const { verdict, site } = result;
  if (isFlagged(verdict) && hasReason(result, "request-model") && !hasReason(result, "link-model")) {
    return "Do not open or send it. If it reached a site of yours, look at how the site answered.";
  }
  if (verdict === "malicious") {
    return "Do not open it. If you already entered a password there, change it now; if card details, call your bank.";
  }
  if (verdict === "suspicious") return "Do not open it until the sender has confirmed it by another route.";
  if (verdict === "unknown") return "Open it only if you expected it, and enter no password or card details there.";
  if (isUnproven(result)) return "Enter no password or card details there, unless you know the site yourself.";
  if (!site) return "Nothing, unless the site behaved oddly. Some attacks are made of ordinary text.";
  return "Make sure that it is the site you expected. A hacked site can still have an ordinary address.";
}
