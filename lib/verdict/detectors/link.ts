import { calibrate } from "../../engine/card";
import type { Model } from "../../engine/model";
import { destinationsIn } from "../../features/link/destinations";
import { judgedTexts, type Link } from "../../features/link/texts";
import { wholeText } from "../../features/whole/text";
import { domainOf, isPrivateAddress } from "../../input/host";
import type { Target } from "../../input/target";
import { BUILT_IN_BRANDS } from "../../sites/brands";
import { isEstablished } from "../../sites/established";

export interface LinkScore {
  logOdds: number;
  established: boolean;
  /** The host of a link that this one carries, where that link scores higher than this one's own address. */
  destination: string | null;
}

const CEILING = -2.5;

/** The highest log-odds that a link's own text can earn. */
function ceilingFor({ host }: Link, established: boolean): number {
  // Phishing copies a brand's sign-in address letter for letter, so the text of the real one can score anything.
  if (established && BUILT_IN_BRANDS.owned.has(domainOf(host)!)) return CEILING;
  // Nearly every IP address in the data is malicious, but none of those is a router's or an intranet's.
  return isPrivateAddress(host) ? CEILING : Infinity;
}

export function hasHost(target: Target): target is Target & Link {
  return target.host !== null;
}

function asWritten({ host, port, resource }: Link): string[] {
  return [wholeText({ url: host + (port && `:${port}`) + resource })];
}

/** Scores each link's own address, and each link that it carries: an open redirect gains nothing from its host. */
export async function scoreLinks(model: Model, links: Link[]): Promise<LinkScore[]> {
  const textsOf = model.card.reads === "whole" ? asWritten : judgedTexts;
  const candidates = links.map((link) =>
    [link, ...destinationsIn(link.resource)].map((each) => ({ link: each, texts: textsOf(each) })),
  );
  const outputs = await model.score(candidates.flat().flatMap(({ texts }) => texts));
  let next = 0;
  return candidates.map((group) => {
    const scores = group.map(({ link, texts }, index): LinkScore => {
      const established = isEstablished(model.established, link);
      const logit = Math.max(...texts.map(() => outputs[next++][0]));
      const destination = index === 0 ? null : link.host;
      const logOdds = Math.min(ceilingFor(link, established), calibrate(model.card.calibration, logit, established));
      return { logOdds, established, destination };
    });
    const highest = scores.reduce((best, score) => (score.logOdds > best.logOdds ? score : best));
    return { ...highest, established: scores[0].established };
  });
}
