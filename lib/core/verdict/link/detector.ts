import { alongside } from "../../alongside";
import { calibrate } from "../../engine/card";
import type { Model } from "../../engine/model";
import { linkTexts } from "../../features/link/texts";
import { wholeText } from "../../features/whole/text";
import type { Link } from "../../input/target";
import { type Standing, standingOf } from "../../sites/site";
import { signsOf } from "./signs";
import type { Reason } from "../result";

export interface LinkScore extends Standing {
  /** The bundle's own score, its table of sites included. */
  logOdds: number;
  /** The facts that raised it. Only a flagged link is asked for them. */
  signs(): Reason[];
}

/** Tells how much each link is like known phishing and malware. */
export type LinkDetector = (links: Link[]) => Promise<LinkScore[]>;

function asWritten({ host, port, resource }: Link): string[] {
  return [wholeText({ url: host + (port && `:${port}`) + resource })];
}

export function linkDetector({ card, established, regression, score }: Model): LinkDetector {
  const textsOf = card.reads === "whole" ? asWritten : linkTexts;
  return async (links) => {
    const standings = links.map((link) => standingOf(link, established));
    const outputs = await alongside(standings, ({ address }) => textsOf(address), score);
    return standings.map((standing, index) => {
      const highest = outputs[index].reduce((most, output) => Math.max(most, output[0]), -Infinity);
      const signs = (): Reason[] => (regression ? signsOf(standing, regression) : []);
      return Object.assign(standing, { logOdds: calibrate(card.calibration, highest, standing.isEstablished), signs });
    });
  };
}
