import { sigmoid } from "../engine/card";
import type { Hop } from "../input/hops";
import { domainOf } from "../input/host";
import { type Brands, BUILT_IN_BRANDS } from "../sites/brands";
import { isCodeHost } from "../sites/code-hosts";
import type { HiddenKind } from "../sites/hidden-targets";
import { isManagedTenant } from "../sites/platforms";
import type { LinkScore } from "./link/detector";
import { logOddsOf, type PartScore, type RequestScore } from "./request/detector";
import type { Listing } from "../policy/policy";
import { MALICIOUS, type Reason, SUSPICIOUS } from "./result";
import * as disguises from "./link/disguises";
import type { Finding } from "./link/disguises";
import { lookalike } from "./link/lookalike";
import { isPublishedFile } from "./request/published-file";
import { mixedScripts, wholeScript } from "./link/scripts";

/** All that is known of a hop before it is weighed. */
export interface Evidence extends Hop {
  link: LinkScore | null;
  request: RequestScore | null;
  /** The operator's entry that covers it. */
  listing?: Listing;
  brands?: Brands;
}

/** What still counts of each detector's score, and the probability that rules and policy have raised the hop to. */
export interface Scores {
  link: number;
  request: RequestScore | null;
  raised: number;
}

interface Adjustment {
  code: string;
  /** Whether it applies, or what a rule found. */
  applies(hop: Evidence, scores: Scores): boolean | Finding | null;
  /** Where absent, the row only explains. */
  effect?(scores: Scores, finding?: Finding): Partial<Scores>;
  /** Where absent, the finding's. */
  message?: string | ((hop: Evidence) => string);
}

const LOW = sigmoid(-2.5);
/** In log-odds: what the link detector must be surer by, of an address that a click does not lead to. */
const BENEFIT_OF_THE_DOUBT = 3;

const holdLow = ({ link }: Scores): Partial<Scores> => ({ link: Math.min(link, LOW) });
/** Squeezes the top of the scale under 0.5, and keeps its order. */
const holdBack = ({ link }: Scores): Partial<Scores> => ({ link: Math.min(link, 0.4 + 0.09 * link) });

/** Squeezes the scale into a higher band. Links that a rule raises so keep the order that the model gave them. */
function raise(scores: Scores, finding?: Finding): Partial<Scores> {
  const modelled = modelledIn(scores);
  const bands = {
    malicious: MALICIOUS + (1 - MALICIOUS) * modelled,
    suspicious: SUSPICIOUS + ((MALICIOUS - SUSPICIOUS) * modelled) / MALICIOUS,
  };
  return finding?.raisesTo ? { raised: Math.max(scores.raised, bands[finding.raisesTo]) } : {};
}

/** An allow entry speaks for a link's own text, and a known wrapper's text is not on trial. */
const isOnTrial = ({ role, listing }: Evidence): boolean => role !== "wrapper" && listing?.list !== "allow";

function rule(code: string, find: (hop: Evidence, scores: Scores) => Finding | null): Adjustment {
  return { code, applies: (hop, scores) => isOnTrial(hop) && find(hop, scores), effect: raise };
}

const EXPAND = "Expand it in a URL sandbox, without opening it yourself, and check the address that it leads to.";
const ADVICE: Record<HiddenKind, string> = {
  shortener: `This is a shortened link, so its text does not show where it leads. ${EXPAND}`,
  tracker: `This is a click tracker, so its text does not show where it leads. ${EXPAND}`,
  redirector: `This is a redirect whose target cannot be read from its text. Check that it was copied whole. ${EXPAND}`,
  form: "Anyone can publish a form on this host. Confirm it with the sender by another channel, and never enter a password.",
  file: "Anyone can share a file on this host. Confirm it with the sender by another channel, and scan it before opening it.",
};

/** Everything that may move a hop's probability from the detectors' own, or keep it from being benign, in order. */
const ADJUSTMENTS: Adjustment[] = [
  {
    code: "policy-block",
    applies: ({ listing }) => listing?.list === "block",
    effect: () => ({ raised: 1 }),
    message: ({ listing }) => `Policy blocks ${listing!.entry}, whatever the detectors say.`,
  },
  {
    // Trust in a site says nothing of what is sent to it, so the request detector stays on.
    code: "policy-allow",
    applies: ({ listing }) => listing?.list === "allow",
    effect: () => ({ link: 0 }),
    message: ({ listing }) => `Policy allows ${listing!.entry}, which overrides the link detector and the rules.`,
  },
  {
    // Nearly every IP address in the training data is malicious, but none of those is a router's or an intranet's.
    code: "private-address",
    applies: ({ link }, scores) => link?.site.kind === "private" && scores.link > LOW,
    effect: holdLow,
    message: "This address leads only into your own machine or network, so the link detector's score was held low.",
  },
  {
    code: "brand-site",
    applies: ({ link }, scores) =>
      scores.link > LOW && link!.isEstablished && BUILT_IN_BRANDS.owned.has(domainOf(link!.address.host) ?? ""),
    effect: holdLow,
    message:
      "This is a well-known brand's own site. Phishing copies its addresses, so the link detector's score was held low.",
  },
  {
    code: "managed-tenant",
    applies: ({ link }, scores) => scores.link > LOW && isManagedTenant(link!.address.host),
    effect: holdLow,
    message:
      "A company's tenant at this provider cannot host pages of its own, so the link detector's score was held low.",
  },
  {
    code: "opaque",
    applies: (hop) => isOnTrial(hop) && hop.role !== "relay" && hop.link?.site.kind === "hidden",
    message: ({ link }) => ADVICE[link!.site.hides!],
  },
  {
    code: "link-held-back",
    applies: ({ link }, scores) => Boolean(link?.isService) && holdBack(scores).link! < scores.link,
    effect: holdBack,
    message: "Honest and harmful links look alike on this service, so the link detector's score was held below 0.5.",
  },
  {
    code: "passed-along",
    applies: ({ role }) => role === "passed-along",
    effect: ({ link }) => ({ link: link / (link + (1 - link) * Math.exp(BENEFIT_OF_THE_DOUBT)) }),
    message: "The URL only reports that address or returns to it, so the link detector's score counts for less.",
  },
  {
    code: "code-host",
    applies: ({ target }, { request }) => hasProbeOfPath(request) && isCodeHost(target.host),
    effect: excuseProbes,
    message:
      "This site shows other people's code, so the name of a secret or a backup in its path counts as no attack.",
  },
  {
    // With a method it is a request that a server recorded, where a guess at such a file is the likelier.
    code: "published-file",
    applies: ({ target }, { request }) =>
      hasProbeOfPath(request) &&
      logOddsOf(request!) >= 0 &&
      target.host !== null &&
      !target.method &&
      isPublishedFile(target.resource),
    effect: excuseProbes,
    message: "Sites publish files like this one, so a link to it counts as no attack.",
  },
  rule("script-scheme", ({ target }) => disguises.scriptScheme(target)),
  rule("data-scheme", ({ target }) => disguises.dataScheme(target)),
  rule(
    "lookalike",
    ({ link, brands }, scores) => link && lookalike(link, { brands, isFlagged: scores.link >= SUSPICIOUS }),
  ),
  rule("decoy-userinfo", ({ target }) => disguises.decoyUserinfo(target)),
  rule("backslash-before-at", ({ target }) => disguises.backslashBeforeAt(target)),
  rule("disguised-ip", ({ target }) => disguises.disguisedIp(target)),
  rule("mixed-scripts", ({ target, link }) => (link?.isEstablished ? null : mixedScripts(target))),
  rule("whole-script", ({ target, link }) => (link?.isEstablished ? null : wholeScript(target))),
  rule("program-download", ({ target, link }) => link && disguises.programDownload(target, link)),
  rule("hidden-character", ({ target }) => disguises.hiddenCharacters(target)),
  {
    code: "opaque",
    applies: (hop) => isOnTrial(hop) && disguises.isPassiveData(hop.target),
    message: "This data: link holds its own content, declared as media or plain text. Scan it as a file.",
  },
  {
    // A stranger's host can write any target into a click link, and lead elsewhere.
    code: "opaque",
    applies: (hop) => isOnTrial(hop) && hop.role === "relay" && !isBelievable(hop),
    message: "The click link is on an unfamiliar host, so the target that it shows may not be where it leads.",
  },
  {
    code: "policy-exempt",
    applies: ({ request }) => Boolean(request?.isExempted),
    message: "Policy kept some or all of this request from the request detector.",
  },
  {
    code: "headers-unread",
    applies: ({ request }) => Boolean(request?.hasUnreadHeaders),
    message: "This request model reads a request as one string, so the headers and cookies were not read.",
  },
];

function isProbeOfPath({ isProbe, part }: PartScore): boolean {
  return isProbe && part.location === "path";
}

/** One that is the highest part, or that would be reported beside it. */
function hasProbeOfPath(request: RequestScore | null): boolean {
  return request?.parts.some((each, rank) => isProbeOfPath(each) && (rank === 0 || each.logOdds >= 0)) ?? false;
}

function excuseProbes({ request }: Scores): Partial<Scores> {
  return { request: { ...request!, parts: request!.parts.filter((each) => !isProbeOfPath(each)) } };
}

function isBelievable({ link, around }: Evidence): boolean {
  return link!.isEstablished || link!.isService || domainOf(link!.address.host) === domainOf(around!.host ?? "");
}

function modelledIn({ link, request }: Scores): number {
  return Math.max(link, request ? sigmoid(logOddsOf(request)) : 0);
}

export function probabilityOf(scores: Scores): number {
  return Math.max(modelledIn(scores), scores.raised);
}

/** Takes a hop through the table. Each row that applies leaves its reason. */
export function adjust(hop: Evidence): { scores: Scores; reasons: Reason[] } {
  let scores: Scores = { link: hop.link ? sigmoid(hop.link.logOdds) : 0, request: hop.request, raised: 0 };
  const reasons: Reason[] = [];
  for (const { code, applies, effect, message } of ADJUSTMENTS) {
    const found = applies(hop, scores);
    if (!found) continue;
    const finding = found === true ? undefined : found;
    const before = probabilityOf(scores);
    scores = { ...scores, ...effect?.(scores, finding) };
    if (!finding) reasons.push({ code, message: typeof message === "function" ? message(hop) : message! });
    else reasons.push(reasonOf(code, finding, probabilityOf(scores) > before));
  }
  return { scores, reasons };
}

function reasonOf(code: string, { raisesTo, message, ...details }: Finding, hasRaised: boolean): Reason {
  return { code, message: raisesTo && hasRaised ? `${message} This raised the probability.` : message, ...details };
}
