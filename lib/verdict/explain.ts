import type { Model } from "../engine/model";
import type { Link } from "../features/link/texts";
import type { Target } from "../input/target";
import { type LinkScore, scoreLinks } from "./detectors/link";
import type { RequestScore } from "./detectors/request";
import type { Explanation, Span } from "./result";

/** Each word costs one more run of the network. Past this many, the rest of the URL counts as one word. */
const MAX_WORDS = 40;
const MAX_SPANS = 8;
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

function omissions({ url, hostSpan, resource }: Target, link: Link): Omission[] {
  const wordsOf = (text: string, offset: number, without: (rest: string) => Link): Omission[] => {
    const words = [...text.matchAll(WORD)];
    return words.slice(0, MAX_WORDS).map(({ 0: word, index }, count) => {
      const end = count === MAX_WORDS - 1 ? text.length : index + word.length;
      return { start: offset + index, end: offset + end, link: without(cut(text, index, end)) };
    });
  };
  const portStart = hostSpan[1] + 1;
  return [
    ...wordsOf(link.host, hostSpan[0], (host) => ({ ...link, host })),
    ...wordsOf(link.port, portStart, () => ({ ...link, port: "" })),
    ...wordsOf(resource, url.length - resource.length, (rest) => ({ ...link, resource: rest })),
  ];
}

/** Scores the link again without each of its words. A word's weight is what the score loses. */
async function linkSpans(model: Model, target: Target, { logOdds }: LinkScore): Promise<Span[]> {
  const omitted = omissions(target, { host: target.host!, port: target.port, resource: target.resource });
  const scores = await scoreLinks(
    model,
    omitted.map(({ link }) => link),
  );
  return omitted.map(({ start, end }, index) => ({
    start,
    end,
    detector: "link",
    weight: logOdds - scores[index].logOdds,
  }));
}

/** Parts are scored alone, so a flagged part's weight is its lead over the best part that is not flagged. */
function attackSpans({ parts }: RequestScore): Span[] {
  const rest = parts.find(({ logOdds }) => logOdds < 0)?.logOdds ?? 0;
  const spans = new Map<number, Span>();
  for (const { part, logOdds } of parts) {
    if (logOdds < 0 || !part.span || spans.has(part.span[0])) continue;
    spans.set(part.span[0], { start: part.span[0], end: part.span[1], detector: "request", weight: logOdds - rest });
  }
  return [...spans.values()];
}

export async function explain(
  linkModel: Model,
  target: Target,
  link: LinkScore | null,
  request: RequestScore | null,
): Promise<Explanation> {
  const worst = request && request.logOdds >= 0 ? request.parts[0].part : null;
  const attacks = request ? attackSpans(request) : [];
  // Under an attack, the words of a link that is not flagged itself would only distract.
  const words = link && (!worst || link.logOdds >= 0) ? await linkSpans(linkModel, target, link) : [];
  const spans = [...attacks, ...words.filter(({ weight }) => Math.abs(weight) >= MIN_WEIGHT)];
  return {
    spans: spans.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, MAX_SPANS),
    attack: worst && { location: worst.location, parameter: worst.parameter, decoded: worst.decoded },
  };
}
