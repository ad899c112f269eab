import * as z from "zod";
import { isEstablished } from "../../../core/sites/site";
import { groupBy } from "../../group-by";
import { seededRandom, shuffled } from "../../random";
import { type Case, type Example, type Row, type Side, sideOf, type Task, type TaskOptions } from "../task";
import { linkReader } from "./link-reader";
import { type LabelledLink, labelledLinks, telling } from "./labelled-links";
import { learnSites } from "./learn-sites";
import { drawRates, freshness, latestThreatYear, reliance } from "./sampling";
import { syntheticLinks } from "./synthetic";

/** Sites up to this rank are never held out: the model has to know them. */
const WELL_KNOWN_RANK = 10_000;
/** Each held-out side takes a tenth of the domains, or about this many where that is fewer. */
const HELD_OUT_DOMAINS = 20_000;
/** Honest domains are plentiful, and it takes many to measure a rare false alarm. */
const MORE_HONEST_HELD_OUT = 2.5;
const HELD_OUT_ROWS_A_DOMAIN = 5;
/** How often a link with a path is shown as its bare host, which serving also scores. By label. */
const HOST_ONLY = [0.5, 0.2];
/** How often the regression learns from the higher of a link's two texts instead. */
const HIGHER_TEXT = 0.7;
/** A false alarm costs more than a miss, so the model should be sharpest where few honest links score. */
const CLASS_WEIGHTS = [1, 0.7];
const POPULAR_RATE = 0.1;

export const linkTask: Task = {
  kinds: [],
  prepare(rows, random, options) {
    const { seed, popular, sites, history, onUnreadable } = options;
    assertClearDates(rows);
    const links = labelledLinks(rows, onUnreadable);
    const sides = split(links, options);
    const established = learnSites(sides.train, popular, sites, history);
    const read = linkReader({ established, history }, options.text);

    const isKnown = (host: string): boolean => isEstablished(established, { host, port: "", resource: "" });
    const listed = new Set([...popular.keys(), ...(sites ?? []).map(({ host }) => host)].filter(isKnown));
    const rates = drawRates(telling(sides.train, established, options.onLeftOut), listed);
    const relianceOf = reliance(listed, history);
    const synthetic = syntheticLinks(sides.train, read);
    const heldOut = new Set([...sides.validation, ...sides.test].map((link) => link.domain));
    const famous = [...popular.keys()].filter((host) => !heldOut.has(host) && listed.has(host));

    function train(epoch: number): Example[] {
      const random = seededRandom(seed, `links ${epoch}`);
      const examples: Example[] = [];
      for (const [link, rate] of rates) {
        if (random() >= rate) continue;
        const [{ label }, texts] = [link, read.texts(link)];
        const [text, other] = random() < HOST_ONLY[label] ? texts : texts.toReversed();
        const share = relianceOf(link);
        // A weight, not a repeat: the n-gram table memorises whatever it sees twice.
        const weight = Math.max(1, rate) * CLASS_WEIGHTS[label] * share;
        examples.push({ text, rival: random() < HIGHER_TEXT ? other : undefined, label, weight });
        examples.push(...synthetic.beside(link, share, random));
      }
      for (const domain of famous) {
        if (random() < POPULAR_RATE) examples.push({ text: domain, label: 0 });
        if (popular.get(domain)! <= WELL_KNOWN_RANK) examples.push(synthetic.signIn(domain, random));
      }
      return examples;
    }

    // Old threats are thinned out here too, so that calibration is for today's.
    const freshnessOf = freshness(links);
    const cases = (side: LabelledLink[]): Case[] =>
      [...groupBy(side, (link) => link.domain).values()]
        .flatMap((group) => shuffled(group, random).slice(0, HELD_OUT_ROWS_A_DOMAIN))
        .filter((link) => random() < freshnessOf(link))
        .map((link) => ({ ...read.served(link), label: link.label, source: link.source }))
        // Serving holds the score of a listed service's link back.
        .filter(({ isService }) => !isService);
    const newestThreat = options.laterMonths ? undefined : newestThreatIn(rows);
    return { train, validation: cases(sides.validation), test: cases(sides.test), established, newestThreat };
  },
};

function assertClearDates(rows: Row[]): void {
  const unclear = rows.find(({ label, date }) => label && date && !/^\d{4}/.test(date));
  if (!unclear) return;
  const date = JSON.stringify(unclear.date);
  throw new Error(`The date ${date} in ${unclear.source} is unclear. Write dates year first, such as 2025-03-04.`);
}

/** The day of the latest malicious row, as YYYY-MM-DD. */
export function newestThreatIn(rows: Row[], known = ""): string | undefined {
  const dayOf = ({ label, date = "" }: Row): string => {
    const [, year, month, day] = (label && /^(\d{4})[-/](\d\d?)[-/](\d\d?)/.exec(date)) || [];
    return year ? [year, month.padStart(2, "0"), day.padStart(2, "0")].join("-") : "";
  };
  const later = (a: string, b: string): string => (b > a && z.iso.date().safeParse(b).success ? b : a);
  return rows.map(dayOf).reduce(later, known) || undefined;
}

/** By domain. With `laterMonths`, the held-out threats are those of domains that first appear in the last months. */
function split(links: LabelledLink[], { seed, popular, laterMonths }: TaskOptions): Record<Side, LabelledLink[]> {
  const domains = groupBy(links, (link) => link.domain);
  const share = HELD_OUT_DOMAINS / domains.size;
  const latest = latestThreatYear(links);
  const isLater = ({ label, year = 0 }: LabelledLink): boolean =>
    label === 1 && year > latest - ((laterMonths ?? 0) - 0.5) / 12;

  const sides: Record<Side, LabelledLink[]> = { train: [], validation: [], test: [] };
  for (const [domain, group] of domains) {
    const isHonest = group.every((link) => !link.label);
    let side = sideOf(domain, seed, Math.min(0.1, isHonest ? MORE_HONEST_HELD_OUT * share : share));
    if (laterMonths && !isHonest) side = group.every(isLater) ? sideOf(domain, seed, 0.5) : "train";
    if ((popular.get(domain) ?? Infinity) <= WELL_KNOWN_RANK) side = "train";
    for (const link of group) if (side !== "train" || !isLater(link)) sides[side].push(link);
  }
  return sides;
}
