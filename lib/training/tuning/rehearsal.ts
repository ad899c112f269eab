import { gunzipSync, gzipSync } from "node:zlib";
import { shuffled } from "../random";
import type { Example } from "../tasks/task";

/** For each context, how often each character follows it. */
type Chain = Record<string, Record<string, number>>;

const ORDER = 4;
const [START, END] = ["\ue000", "\ue001"];
const MAX_CHARACTERS = 1_500_000;
const MAX_TRANSITIONS = 70_000;
/** A rarer context would quote the few rows that hold it. */
const MIN_COUNT = 10;

/** The last characters of a text, after a letter that tells whether it is in its host, path or query. */
function contextOf(text: string): string {
  const zone = text.includes("=") ? "q" : text.includes("/") ? "p" : "h";
  return zone + text.slice(-ORDER);
}

/** A context and its shorter forms, longest first. */
function backOff(context: string): string[] {
  return Array.from({ length: context.length }, (_, dropped) => context[0] + context.slice(1 + dropped));
}

function countTransitions(texts: string[], maxLength: number): Map<string, number> {
  const transitions = new Map<string, number>();
  let budget = MAX_CHARACTERS;
  for (const text of texts) {
    const marked = START + text.slice(0, maxLength) + END;
    if ((budget -= marked.length) < 0) break;
    for (let at = 1; at < marked.length; at++) {
      const transition = contextOf(marked.slice(0, at)) + marked[at];
      transitions.set(transition, (transitions.get(transition) ?? 0) + 1);
    }
  }
  return transitions;
}

function learnChain(texts: string[], maxLength: number): Chain {
  const counts = new Map<string, { total: number; next: Map<string, number> }>();
  for (const [transition, times] of countTransitions(texts, maxLength)) {
    const character = transition.at(-1)!;
    for (const context of backOff(transition.slice(0, -1))) {
      let count = counts.get(context);
      if (!count) counts.set(context, (count = { total: 0, next: new Map() }));
      count.total += times;
      count.next.set(character, (count.next.get(character) ?? 0) + times);
    }
  }
  let room = MAX_TRANSITIONS;
  const kept = [...counts]
    .filter(([, { total }]) => total >= MIN_COUNT)
    .sort(([, a], [, b]) => b.total - a.total)
    .filter(([, { next }]) => (room -= next.size) >= 0);
  return Object.fromEntries(kept.map(([context, { next }]) => [context, Object.fromEntries(next)]));
}

/**
 * A Markov chain of characters for each label. It travels in the bundle, and writes synthetic texts in the style of
 * the training data, so that fine-tuning can rehearse what the model knew without that data.
 */
export class Rehearsal {
  /** For each label and context, every next character as often as it was seen. */
  private readonly lots: Map<string, string>[];

  private constructor(private readonly chains: Chain[]) {
    const lotsOf = (next: Chain[string]): string =>
      Object.entries(next)
        .map(([character, count]) => character.repeat(count))
        .join("");
    this.lots = chains.map((chain) => new Map(Object.entries(chain).map(([context, next]) => [context, lotsOf(next)])));
  }

  static learn(examples: Example[], maxLength: number, random: () => number): Rehearsal {
    const mixed = shuffled(examples, random);
    const textsOf = (label: number): string[] => mixed.filter((each) => each.label === label).map(({ text }) => text);
    return new Rehearsal([0, 1].map((label) => learnChain(textsOf(label), maxLength)));
  }

  static fromBytes(bytes: Uint8Array): Rehearsal {
    return new Rehearsal(JSON.parse(gunzipSync(bytes).toString()) as Chain[]);
  }

  toBytes(): Uint8Array {
    return gzipSync(JSON.stringify(this.chains));
  }

  write(label: 0 | 1, maxLength: number, random: () => number): string {
    let text = START;
    while (text.length <= maxLength) {
      let context = contextOf(text);
      while (context.length > 1 && !this.lots[label].has(context)) context = context[0] + context.slice(2);
      const lots = this.lots[label].get(context) ?? END;
      const character = lots[Math.floor(random() * lots.length)];
      if (character === END) break;
      text += character;
    }
    return text.slice(1);
  }
}
