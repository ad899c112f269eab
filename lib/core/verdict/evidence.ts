import { sigmoid } from "../engine/card";
import type { Hop } from "../input/hops";
import type { Listing } from "../policy/policy";
import type { Brands } from "../sites/brands";
import type { LinkScore } from "./link/detector";
import { logOddsOf, type RequestScore } from "./request/detector";

/** All that is known of a hop before it is weighed. */
export interface Evidence extends Hop {
  link: LinkScore | null;
  request: RequestScore | null;
  /** The operator's entry that covers it. */
  listing?: Listing;
  brands?: Brands;
}

/** What still counts of each detector's score. */
export interface Scores {
  link: number;
  request: RequestScore | null;
}

export function higherOf({ link, request }: Scores): number {
  return Math.max(link, request ? sigmoid(logOddsOf(request)) : 0);
}
