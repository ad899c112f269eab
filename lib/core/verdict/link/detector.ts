import { alongside } from "../../alongside";
import { calibrate } from "../../engine/card";
import type { Model } from "../../engine/model";
import { linkTexts } from "../../features/link/texts";
import { wholeText } from "../../features/whole/text";
import type { Link } from "../../input/target";
import { type Reputation, reputationOf } from "../../sites/site";
import type { Finding } from "../finding";
import { signsOf } from "./signs";

export interface LinkScore extends Reputation {
  /** The bundle's own score, its table of sites included. */
  logOdds: number;
  /** The facts that raised it. Only a flagged link is asked for them. */
  signs(): Finding[];
}

/** Tells how much each link is like known phishing and malware. */
export type LinkDetector = (links: Link[]) => Promise<LinkScore[]>;

function asWritten({ host, port, resource }: Link): string[] {
  return [wholeText({ url: host + (port && `:${port}`) + resource })];
}

export function linkDetector({ card, established, regression, score }: Model): LinkDetector {
  const textsOf = card.reads === "whole" ? asWritten : linkTexts;
  return async (links) => {
    const reputations = links.map((link) => reputationOf(link, established));
    const outputs = await alongside(reputations, ({ address }) => textsOf(address), score);
    return reputations.map((reputation, index) => {
      const highest = outputs[index].reduce((most, output) => Math.max(most, output[0]), -Infinity);
      const signs = (): Finding[] => (regression ? signsOf(reputation, regression) : []);
      return Object.assign(reputation, {
        logOdds: calibrate(card.calibration, highest, reputation.isEstablished),
        signs,
      });
    });
  };
}
