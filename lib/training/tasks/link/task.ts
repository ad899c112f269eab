import { sharedHostOf } from "../../../input/host";
import { hidingService } from "../../../sites/hidden-targets";
import { isEstablished } from "../../../sites/site";
import { groupBy } from "../../group-by";
import { seededRandom, shuffled } from "../../random";
import { type Case, type Example, sideOf, type Task } from "../task";
import { type LabelledLink, labelledLinks } from "./labelled-links";
import { learnEstablished } from "./learn-established";
import { drawRates, freshness } from "./sampling";
import { signInMaker } from "./sign-in";

/** Sites up to this rank are never held out: the model has to know them. */
const WELL_KNOWN_RANK = 10_000;
/** Each held-out side takes a tenth of the domains, or about this many where that is fewer. */
const HELD_OUT_DOMAINS = 25_000;
const HELD_OUT_ROWS_A_DOMAIN = 5;
/** How often a link with a path is shown as its bare host, which serving also scores. By label. */
const HOST_ONLY = [0.5, 0.2];
/** A false alarm costs more than a miss, so the model should be sharpest where few honest links score. */
const CLASS_WEIGHTS = [1, 0.45];
const SYNTHETIC_SIGN_INS = 0.08;
const POPULAR_RATE = 0.5;

export const linkTask: Task = {
  kinds: [],
  prepare(rows, random, { seed, popular, onUnreadable }) {
    const unclear = rows.find(({ label, date }) => label && date && !/^\d{4}/.test(date));
    if (unclear) {
      const date = JSON.stringify(unclear.date);
      throw new Error(`The date ${date} in ${unclear.source} is unclear. Write dates year first, such as 2025-03-04.`);
    }
    // The text of a malicious short link or form shows nothing to learn from.
    const links = labelledLinks(rows, onUnreadable).filter((link) => !(link.label && hidingService(link)));
    const domains = groupBy(links, (link) => link.domain);
    const share = Math.min(0.1, HELD_OUT_DOMAINS / domains.size);
    const side = (domain: string): string =>
      (popular.get(domain) ?? Infinity) <= WELL_KNOWN_RANK ? "train" : sideOf(domain, seed, share);

    const training = links.filter((link) => side(link.domain) === "train");
    const established = learnEstablished(training, popular);
    // On an established site, a malicious row is most often a feed's mistake.
    const rates = drawRates(training.filter((link) => !(link.label && isEstablished(established, link))));
    const makeSignIn = signInMaker(training);

    const famous = [...popular.keys()].filter(
      (host) => side(host) === "train" && isEstablished(established, { host, port: "", resource: "" }),
    );

    function train(epoch: number): Example[] {
      const random = seededRandom(seed, `links ${epoch}`);
      const examples: Example[] = [];
      for (const [{ texts, label, domain }, rate] of rates) {
        if (random() >= rate) continue;
        // A weight, not a repeat: the n-gram table memorises whatever it sees twice.
        const weight = Math.max(1, rate) * CLASS_WEIGHTS[label];
        examples.push({ text: random() < HOST_ONLY[label] ? texts[0] : texts.at(-1)!, label, weight });
        if (label || random() >= SYNTHETIC_SIGN_INS || sharedHostOf(domain)) continue;
        examples.push({ text: makeSignIn(domain, random), label });
      }
      for (const domain of famous) {
        if (random() < POPULAR_RATE) examples.push({ text: domain, label: 0 });
        if (popular.get(domain)! <= WELL_KNOWN_RANK) examples.push({ text: makeSignIn(domain, random), label: 0 });
      }
      return examples;
    }

    const toCase = (link: LabelledLink): Case => {
      const { texts, label, source } = link;
      return { texts, label, source, established: isEstablished(established, link) };
    };
    // Old threats are thinned out here too, so that calibration is for today's.
    const freshnessOf = freshness(links);
    const cases = (wanted: string): Case[] =>
      [...domains]
        .filter(([domain]) => side(domain) === wanted)
        .flatMap(([, group]) => shuffled(group, random).slice(0, HELD_OUT_ROWS_A_DOMAIN))
        .filter((link) => random() < freshnessOf(link))
        .map(toCase);
    return { train, validation: cases("validation"), test: cases("test"), established };
  },
};
