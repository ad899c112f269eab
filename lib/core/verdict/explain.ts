import { alongside } from "../alongside";
import { sigmoid } from "../engine/card";
import { maskPasswords, placeAfterMasking } from "../input/passwords";
import type { Link, Target } from "../input/target";
import type { Decision, Judged } from "./decide";
import type { LinkDetector, LinkScore } from "./link/detector";
import type { PartScore } from "./request/detector";
import type { Attack, Explanation, Span } from "./result";

/** Each word costs one more score. Past this many, the rest of the URL counts as one word. */
const MAX_WORDS = 40;
/** Enough links to fill a batch. Each word is a copy of its URL, so all at once could take gigabytes. */
const TOGETHER = 50;
const MAX_SPANS = 8;
/** Or a reply could be many times the size of its request. */
const MAX_ATTACKS = 100;
/** A smaller change in log-odds is not worth a reader's eye. */
const MIN_WEIGHT = 0.25;
const WORD = /(?:%[\da-f]{2}|[\p{L}\p{N}])+/giu;

interface Omission {
  start: number;
  end: number;
  link: Link;
}

/** Takes out a word with the separator after it or, at the end or before a stronger separator, the one before it. */
function cut(text: string, start: number, end: number): string {
  const joinsNext = /[-_]/.test(text[end] ?? "") || (text[end] !== undefined && text[end] === (text[start - 1] ?? "."));
  const joinsPrevious = /[-_./]/.test(text[start - 1] ?? "");
  return joinsNext
    ? text.slice(0, start) + text.slice(end + 1)
    : text.slice(0, start - Number(joinsPrevious)) + text.slice(end);
}

function omissions({ url, host, hostSpan, port, resource }: Target): Omission[] {
  const link = { host: host!, port, resource };
  const wordsOf = (text: string, offset: number, without: (rest: string) => Link): Omission[] => {
    const words = [...text.matchAll(WORD)];
    return words.slice(0, MAX_WORDS).map(({ 0: word, index }, count) => {
      const end = count === MAX_WORDS - 1 ? text.length : index + word.length;
      return { start: offset + index, end: offset + end, link: without(cut(text, index, end)) };
    });
  };
  const [path] = /^[^?#]*/.exec(resource)!;
  const portStart = hostSpan[1] + 1;
  return [
    ...wordsOf(link.host, hostSpan[0], (host) => ({ ...link, host })),
    ...wordsOf(link.port, portStart, () => ({ ...link, port: "" })),
    ...wordsOf(path, url.length - resource.length, (rest) => ({
      ...link,
      resource: rest + resource.slice(path.length),
    })),
  ];
}

/** A word's weight is what the link's score loses without it. */
function wordSpans({ link }: Judged, omitted: Omission[], scores: LinkScore[]): Span[] {
  return omitted.map(({ start, end }, index) => ({
    start,
    end,
    detector: "link",
    weight: link!.logOdds - scores[index].logOdds,
  }));
}

/** Without the field that carries it, the link would have its own score. */
function carriedSpans(own: Judged, { field, link }: Judged): Span[] {
  const [start, end] = field!.span;
  return [{ start, end, detector: "link", weight: link!.logOdds - own.link!.logOdds }];
}

/** Parts are scored alone, so a flagged part's weight is its lead over the best part that is not flagged. */
function attackSpans(parts: PartScore[]): Span[] {
  const flagged = new Set(parts.filter(({ logOdds }) => logOdds >= 0).map(({ part }) => part));
  const rest = parts.find(({ part }) => !flagged.has(part))?.logOdds ?? 0;
  const spans = new Map<number, Span>();
  for (const { part, logOdds } of parts) {
    if (logOdds < 0 || !part.span || spans.has(part.span[0])) continue;
    spans.set(part.span[0], { start: part.span[0], end: part.span[1], detector: "request", weight: logOdds - rest });
  }
  return [...spans.values()];
}

/** Each flagged part once, by its highest window. */
function attacksOn({ scores }: Judged): Attack[] {
  const attacks = new Map<PartScore["part"], Attack>();
  for (const { part, logOdds, kind } of scores.request?.parts ?? []) {
    if (logOdds < 0 || attacks.size === MAX_ATTACKS) break;
    if (attacks.has(part)) continue;
    const { location, parameter, decoded } = part;
    attacks.set(part, { location, parameter, decoded: maskPasswords(decoded), kind, probability: sigmoid(logOdds) });
  }
  return [...attacks.values()];
}

export async function explain(decisions: Decision[], scoreLinks: LinkDetector): Promise<Explanation[]> {
  const explanations: Explanation[] = [];
  for (let start = 0; start < decisions.length; start += TOGETHER) {
    explanations.push(...(await explainTogether(decisions.slice(start, start + TOGETHER), scoreLinks)));
  }
  return explanations;
}

/** Scores each link again without each word of its host and path, all in one batch. */
async function explainTogether(decisions: Decision[], scoreLinks: LinkDetector): Promise<Explanation[]> {
  const plans = decisions.map(({ own, worst }) => {
    const attacks = [own, worst].map(attacksOn).find(({ length }) => length > 0) ?? [];
    // Under an attack, the words of a link that is not flagged itself would only distract.
    const showsLink = own.link && (attacks.length === 0 || (worst.link ?? own.link).logOdds >= 0);
    const isCarried = worst.field && worst.link;
    const omitted = showsLink && !isCarried ? omissions(own.target) : [];
    return { own, attacks, omitted, carried: showsLink && isCarried ? carriedSpans(own, worst) : [] };
  });
  const scores = await alongside(plans, ({ omitted }) => omitted.map(({ link }) => link), scoreLinks);
  return plans.map(({ own, attacks, omitted, carried }, index) =>
    explanationOf(own, attacks, [...carried, ...wordSpans(own, omitted, scores[index])]),
  );
}

function explanationOf(own: Judged, attacks: Attack[], ofLink: Span[]): Explanation {
  const attack = attacks.at(0);
  const spans = [
    ...attackSpans(own.scores.request?.parts ?? []),
    ...ofLink.filter(({ weight }) => Math.abs(weight) >= MIN_WEIGHT),
  ];
  const placeOf = placeAfterMasking(own.target.url);
  return {
    spans: spans
      .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
      .slice(0, MAX_SPANS)
      .map((span) => ({ ...span, start: placeOf(span.start), end: placeOf(span.end) })),
    attack: attack ? { location: attack.location, parameter: attack.parameter, decoded: attack.decoded } : null,
    attacks,
  };
}
