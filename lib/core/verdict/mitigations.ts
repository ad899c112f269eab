import { sigmoid } from "../engine/card";
import { domainOf } from "../input/host";
import { BUILT_IN_BRANDS } from "../sites/brands";
import { isCodeHost } from "../sites/code-hosts";
import { isManagedTenant } from "../sites/platforms";
import type { Evidence, Scores } from "./evidence";
import type { Finding } from "./finding";
import { logOddsOf, type PartScore, type RequestScore } from "./request/detector";
import { isOnlyNames, isRepositoryFile, isStoredFile } from "./request/file-route";
import { isPublishedFile } from "./request/published-file";

interface Mitigation extends Finding {
  applies(hop: Evidence, scores: Scores): boolean;
  effect(scores: Scores): Scores;
}

const LOW = sigmoid(-2.5);
/** In log-odds: what the link detector must be surer by, of an address that a click does not lead to. */
const BENEFIT_OF_THE_DOUBT = 3;

const holdLow = ({ request }: Scores): Scores => ({ link: LOW, request });
/** Squeezes the top of the scale under 0.5, and keeps its order. */
const heldBack = (link: number): number => 0.4 + 0.09 * link;

/** Where a detector is known to be wrong, in order. */
const MITIGATIONS: Mitigation[] = [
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
    code: "link-held-back",
    applies: ({ link }, scores) => Boolean(link?.isService) && heldBack(scores.link) < scores.link,
    effect: ({ link, request }) => ({ link: heldBack(link), request }),
    message: "Honest and harmful links look alike on this service, so the link detector's score was held below 0.5.",
  },
  {
    code: "passed-along",
    applies: ({ role }) => role === "passed-along",
    effect: ({ link, request }) => ({ link: link / (link + (1 - link) * Math.exp(BENEFIT_OF_THE_DOUBT)), request }),
    message: "The URL only reports that address or returns to it, so the link detector's score counts for less.",
  },
  {
    code: "code-host",
    applies: ({ target }, { request }) =>
      hasProbeOfPath(request) && (isCodeHost(target.host) || isRepositoryFile(target.resource)),
    effect: excuseProbes,
    message:
      "This site shows other people's code, so the name of a secret or a backup in its path counts as no attack.",
  },
  {
    code: "stored-file",
    applies: ({ target }, { request }) =>
      hasProbeOfPath(request) && logOddsOf(request!) >= 0 && isStoredFile(target.resource, target.method),
    effect: excuseProbes,
    message: "This is about a file that a user stores or syncs, so its name counts as no attack.",
  },
  {
    // With a method it is a request that a server recorded, where a guess at such a file is the likelier.
    code: "published-file",
    applies: ({ target }, { request }) =>
      hasProbeOfPath(request) &&
      logOddsOf(request!) >= 0 &&
      target.host !== null &&
      !target.method &&
      isPublishedFile(target),
    effect: excuseProbes,
    message: "Sites publish files like this one, so a link to it counts as no attack.",
  },
];

function isProbeOfPath({ isProbe, part }: PartScore): boolean {
  return isProbe && part.location === "path" && isOnlyNames(part.decoded);
}

/** One that is the highest part, or that would be reported beside it. */
function hasProbeOfPath(request: RequestScore | null): boolean {
  return request?.parts.some((each, rank) => isProbeOfPath(each) && (rank === 0 || each.logOdds >= 0)) ?? false;
}

function excuseProbes({ link, request }: Scores): Scores {
  return { link, request: { ...request!, parts: request!.parts.filter((each) => !isProbeOfPath(each)) } };
}

/** What counts of the detectors' scores, with a finding for each thing that lowered them. */
export function mitigate(hop: Evidence): { scores: Scores; findings: Finding[] } {
  // Trust in a site says nothing of what is sent to it, so the request detector stays on.
  const link = hop.link && hop.listing?.list !== "allow" ? sigmoid(hop.link.logOdds) : 0;
  let scores: Scores = { link, request: hop.request };
  const findings: Finding[] = [];
  for (const { code, message, applies, effect } of MITIGATIONS) {
    if (!applies(hop, scores)) continue;
    scores = effect(scores);
    findings.push({ code, message });
  }
  return { scores, findings };
}
