import { normalize, textsOf } from "../../../core/features/request/texts";
import { decodeFully } from "../../../core/input/decode";
import { pick } from "../../random";
import { Grammar } from "../../grammar";
import { kindIndex, type Sample } from "./samples";

/** The text of one part, before it is cut into windows. */
export interface Part {
  text: string;
  kind?: number;
}

/** A template, and how many lots it has in the draw. */
type Lots = [template: string, lots: number][];

const HARMLESS: Lots = [
  ["«place»«prose»", 9],
  ["«place»«technical»", 3],
  ["«place»«machine»", 5],
  ["«place»«record»", 5],
  ["«¦¦«place»»«markup»", 7],
  ["«place»«beacon»", 6],
  ["«place»«query-language»", 3],
  ["«¦«place»»«noise»", 3],
  ["«header-field»", 4],
  ["«machine-field»", 2],
  ["«ordinary-path»", 4],
  ["«innocent-quote»", 1],
  ["««place»¦«text-name»=»«work-talk»", 9],
  ["«work-field»", 4],
  ["««place»¦«search-name»=»«work-query»", 2],
  ["«¦«text-name»=¦«text-name»=¦«word»=»«work-document»", 3],
  ["«work-path»", 2],
  ["«work-header»", 2],
];
const ATTACKS: Record<string, Lots> = {
  sqli: [
    ["«place»«sqli»", 11],
    ["«place»«sql-canary»", 2],
    ["«quote-field»", 1],
    ["«file-route»/««n» «union»¦«sqli»»«probe»", 1],
  ],
  xss: [
    ["«place»«xss»", 8],
    ["«place»«markup-canary»", 2],
    ["«markup-field»", 1],
  ],
  traversal: [
    ["«place»«traversal»", 6],
    ["«name»=«near-climb»", 1],
    ["«file-field»", 2],
  ],
  command: [
    ["«place»«command»", 13],
    ["«place»«code-canary»", 3],
    ["«command-field»", 2],
  ],
  other: [
    ["«place»«other»", 4],
    ["«place»««call-home»¦«mail-command»»", 1],
    ["«name»=«sign-heap»", 1],
    ["«other-field»", 1],
    ["«split-path»", 1],
  ],
  probe: [["«probe»", 5]],
};

const drawn = (lots: Lots): string[] => lots.flatMap(([template, count]) => Array<string>(count).fill(template));
const HARMLESS_DRAW = drawn(HARMLESS);
const ATTACK_DRAW = Object.entries(ATTACKS).flatMap(([kind, lots]) =>
  drawn(lots).map((template) => ({ template, kind: kindIndex(kind) })),
);

/** Writes synthetic parts from the grammars, with the words, names and folders of real harmless samples. */
export class Synthesizer {
  private readonly grammar = new Grammar(new URL("grammars/", import.meta.url));

  constructor(harmless: Sample[]) {
    const texts = [...new Set(harmless.flatMap((sample) => sample.texts))];
    const found = (pattern: RegExp): string[] => [...new Set(texts.flatMap((text) => pattern.exec(text)?.[1] ?? []))];
    // The slugs of articles are real sentences, with hyphens for spaces.
    const phrases = found(/\b([a-z]+(?:-[a-z]+){2,5})\b/).map((slug) => slug.replaceAll("-", " "));
    const words = phrases.flatMap((phrase) => phrase.split(" ").filter((word) => word.length > 2));
    this.enrich("phrase", phrases, 0.95);
    this.enrich("word", words, 0.9);
    this.enrich("name", found(/^([\w.[\]-]{1,24})=/), 0.5);
    this.enrich("folder", found(/^((?:\/[\w§.-]+){1,3})\//), 0.6);
    this.enrich("value", found(/^[\w.-]+=([^%&\\]{1,40})$/), 0.5);
  }

  write(template: string, random: () => number): string {
    return this.grammar.write(template, random);
  }

  harmless(random: () => number): Part {
    return { text: decodeFully(this.write(pick(HARMLESS_DRAW, random), random)) };
  }

  attack(random: () => number): Part {
    const { template, kind } = pick(ATTACK_DRAW, random);
    return { text: decodeFully(this.write(template, random)), kind };
  }

  /** Has a rule give real text about `share` of the time, or less where there is little of it. */
  private enrich(rule: string, real: string[], share: number): void {
    const own = this.grammar.rules.get(rule)!;
    const copies = Math.max(10, Math.round((real.length * (1 - share)) / share / own.length));
    this.grammar.rules.set(rule, real.concat(Array<string[]>(copies).fill(own).flat()));
  }
}

/** A part as serving would read it, which drops a final slash. */
export function windowsOf({ text }: Part): string[] {
  return textsOf(normalize(text.replace(/(?<=[^/])\/+$/, "")) || "/");
}
