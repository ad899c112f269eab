import { alongside } from "../../alongside";
import { calibrate, type Trust } from "../../engine/card";
import type { Model } from "../../engine/model";
import { linkTexts } from "../../features/link/texts";
import { wholeText } from "../../features/whole/text";
import type { Link } from "../../input/target";
import type { Brands } from "../../sites/brands";
import { type Reputation, reputationOf } from "../../sites/site";
import type { Finding } from "../finding";
import { signsOf } from "./signs";
import { trustOf } from "./trust";

export interface LinkScore extends Reputation {
  /** The bundle's own score, with what `trust` takes off. */
  logOdds: number;
  trust?: Trust;
  /** The facts that raised it. Only a flagged link is asked for them. */
  signs(): Finding[];
}

/** Tells how much each link is like known phishing and malware. */
export type LinkDetector = (links: Link[], brands?: Brands) => Promise<LinkScore[]>;

function asWritten({ address: { host, port, resource } }: Reputation): string[] {
  return [wholeText({ url: host + (port && `:${port}`) + resource })];
}

export function linkDetector({ card, tokenizer, established, history, regression, score }: Model): LinkDetector {
  const textsOf =
    card.reads === "whole" ? asWritten : (reputation: Reputation): string[] => linkTexts(reputation, tokenizer.config);
  return async (links, brands) => {
    const reputations = links.map((link) => reputationOf(link, established, history));
    const outputs = await alongside(reputations, textsOf, score);
    return reputations.map((reputation, index) => {
      const highest = outputs[index].reduce((most, output) => Math.max(most, output[0]), -Infinity);
      const signs = (): Finding[] => (regression ? signsOf(reputation, textsOf(reputation).at(-1)!, regression) : []);
      const trust = trustOf(reputation, brands);
      return Object.assign(reputation, { logOdds: calibrate(card.calibration, highest, trust), trust, signs });
    });
  };
}
