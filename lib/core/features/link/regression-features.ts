import { finish, HASH_START, hashText, mix } from "../../hash";
import { domainOf } from "../../input/host";
import { hostEnd, type TokenizerConfig } from "../tokenizer";
import { TENANT_MARK } from "./texts";

/** The hashes whose weights a text adds up. They hold until the next call. */
export type FeatureHasher = (text: string) => Uint32Array;

const LONGEST_NGRAM = 6;
const MAX_LENGTH = 110;
const [START, END] = ["\u0002", "\u0003"];
/** A word or a fact counts as this many n-grams, so that it is learned as fast as the letters that spell it. */
const EMPHASIS = 2;

/** `paypa1-x` has the shape `babba0-b`, which tells made-up names from words. */
const SHAPES = Uint8Array.from({ length: 256 }, (_, code) =>
  String.fromCharCode(code)
    .replace(/\d/, "0")
    .replace(/[b-df-hj-np-tv-z]/, "b")
    .replace(/[eiou]/, "a")
    .charCodeAt(0),
);

const hashes = new Uint32Array(26 * MAX_LENGTH);
const codes = new Uint16Array(MAX_LENGTH + 2);
let count = 0;
/** How many n-grams a fact counts as where it is crossed with the ending. */
let crossEmphasis = EMPHASIS;
/** A host is scored alone and then with its path, so its hashes, which come first, are kept for the next text. */
let lastSite: (Pick<LinkParts, "subdomain" | "ending"> & { text: string; count: number }) | undefined;

/** The 1- to 6-grams and the letter shape that end at each character from `from` to `to`. */
function addNgrams(text: string, zone: number, from = 0, to = text.length): void {
  const [start, first] = [mix(HASH_START, zone), Math.max(0, from - LONGEST_NGRAM)];
  // A string may be a slice or a join of others, so each character is fetched from it only once.
  for (let at = first; at < to; at++) codes[at] = text.charCodeAt(at);
  let next = count;
  for (let at = from; at < to; at++) {
    let hash = start;
    let shape = mix(hash, LONGEST_NGRAM);
    for (let back = at; back >= 0 && back > at - LONGEST_NGRAM; back--) {
      hash = mix(hash, codes[back]);
      shape = mix(shape, SHAPES[codes[back] & 0xff]);
      hashes[next++] = finish(hash);
    }
    hashes[next++] = finish(shape);
  }
  count = next;
}

function addLongNgrams(text: string, zone: number, shortest: number, longest: number): void {
  for (let at = 0; at < text.length; at++) {
    let hash = mix(HASH_START, zone);
    for (let length = 1; length <= Math.min(longest, at + 1); length++) {
      hash = mix(hash, text.charCodeAt(at + 1 - length));
      if (length >= shortest) hashes[count++] = finish(hash);
    }
  }
}

function addFact(hash: number, emphasis = EMPHASIS): void {
  for (let time = 0; time < emphasis; time++) hashes[count++] = hash;
}

/** N-grams of the text as one string, with those of its path hashed apart. */
export const plainNgrams: FeatureHasher = (text) => {
  const marked = START + text.slice(0, MAX_LENGTH) + END;
  const pathStart = Math.min(hostEnd(marked), marked.length);
  [count, lastSite] = [0, undefined];
  addNgrams(marked, 0, 0, pathStart);
  addNgrams(marked, 1, pathStart);
  return hashes.subarray(0, count);
};

/** `login.bank-1.co.uk:81/a` has the subdomain `login.`, the name `bank-1`, the ending `.co.uk`, a port and a path. */
export interface LinkParts {
  subdomain: string;
  /** Of an IP address, all of it. */
  name: string;
  /** Of a marked tenant, its platform. */
  ending: string;
  port: string;
  path: string;
}

export function linkParts(text: string): LinkParts {
  const [, host, port = "", path] = /^([^/]*?)(:\d+)?(\/.*|)$/s.exec(text)!;
  const mark = host.indexOf(TENANT_MARK);
  const domain = mark < 0 ? domainOf(host) : host.slice(host.lastIndexOf(".", mark) + 1);
  if (!domain) return { subdomain: "", name: host, ending: "", port, path };
  const dot = domain.indexOf(mark < 0 ? "." : TENANT_MARK);
  return {
    subdomain: host.slice(0, -domain.length),
    name: domain.slice(0, dot),
    ending: domain.slice(dot),
    port,
    path,
  };
}

/** Turns the characters of a text into their classes. With `joinsRuns`, `ab-12` has the outline `a-0`. */
function outlineOf(text: string, joinsRuns = true): string {
  let [outline, last] = ["", ""];
  for (const character of text) {
    const kind = character >= "a" && character <= "z" ? "a" : character >= "0" && character <= "9" ? "0" : "";
    if (!kind || !joinsRuns || kind !== last) outline += kind || character;
    last = kind;
  }
  return outline;
}

function countOf(characters: string, text: string): number {
  let found = 0;
  for (let at = 0; at < text.length; at++) if (characters.includes(text[at])) found++;
  return found;
}

/** A fact alone, and crossed with the link's ending. Each has a number of its own. */
function addCrossed(number: number, fact: string | number, endingHash: number): void {
  const hash = hashText(`${fact}`, number);
  addFact(hash);
  addFact(finish(mix(endingHash, hash)), crossEmphasis);
}

function addWords(text: string, zone: number): void {
  for (const word of text.match(/[a-z]{2,}/g) ?? []) addFact(hashText(word, zone));
}

function addSite({ ending, port, ...parts }: LinkParts): void {
  const [name, subdomain] = [parts.name.slice(0, 63), parts.subdomain.slice(-63)];
  addNgrams(START + name + END, 2);
  if (subdomain) addNgrams(START + subdomain, 3);
  // A brand or a lure is the same word wherever it stands, so its longer n-grams also count as the name's.
  addLongNgrams(subdomain.slice(-40), 2, 4, LONGEST_NGRAM);
  addWords(name, 4);
  addWords(subdomain, 5);

  const [digits, endingHash] = [countOf("0123456789", name), hashText(ending)];
  const facts = [
    "",
    Math.min(name.length >> 1, 14),
    Math.min(digits, 6),
    Math.min(countOf("-", name), 4),
    Math.round((8 * countOf("aeiouy", name)) / (name.length || 1)),
    outlineOf(name).slice(0, 8),
    `${Math.min(name.length, 20)} ${Math.min(digits, 3)}`,
    subdomain,
    outlineOf(subdomain),
    outlineOf(subdomain, false),
    Math.min(countOf(".", subdomain), 4),
    port,
  ];
  facts.forEach((fact, index) => addCrossed(10 + index, fact, endingHash));
  // People name a free page otherwise than a domain that they pay for, and alike on every platform.
  if (ending.startsWith(TENANT_MARK)) {
    facts.forEach((fact, index) => addFact(hashText(`${fact}`, 40 + index)));
    addLongNgrams(START + name + END, 60, 3, 4);
  }

  for (let at = 0; at + 3 <= name.length; at++) hashes[count++] = hashText(name, endingHash, at, at + 3);
  for (const length of [2, 3, 4]) {
    hashes[count++] = hashText(START + name.slice(0, length), endingHash);
    hashes[count++] = hashText(name.slice(-length) + END, endingHash);
  }
  let shape = mix(HASH_START, 9);
  for (let at = 0; at < name.length; at++) shape = mix(shape, SHAPES[name.charCodeAt(at) & 0xff]);
  addFact(finish(shape));
}

function addPath(whole: string, { subdomain, ending }: Pick<LinkParts, "subdomain" | "ending">): void {
  const [depth, folders, endingHash] = [countOf(".", subdomain.slice(-63)), countOf("/", whole), hashText(ending)];
  addCrossed(22, Math.min(folders, 5), endingHash);
  addCrossed(23, `${Math.min(depth, 2)} ${Math.min(folders, 3)}`, endingHash);
  addCrossed(24, /\.\w{1,5}$/.exec(whole.slice(-6))?.[0] ?? "", endingHash);
  if (!whole) return;
  const path = whole.slice(0, 64);
  addNgrams(path + END, 1);
  addLongNgrams(path.slice(0, 50), 2, 5, 5);
  addWords(path, 6);
  addFact(hashText(outlineOf(path), 7));
  addFact(hashText(whole, 8, whole.lastIndexOf("/")));
}

/** Each part's own n-grams and words, and facts about the link's build, alone and crossed with its ending. */
function byParts(text: string, emphasis: number): Uint32Array {
  const site = text.slice(0, hostEnd(text));
  if (site !== lastSite?.text || emphasis !== crossEmphasis) {
    const parts = linkParts(site);
    [count, crossEmphasis] = [0, emphasis];
    addSite(parts);
    lastSite = { text: site, count, subdomain: parts.subdomain, ending: parts.ending };
  }
  count = lastSite.count;
  addPath(text.slice(site.length), lastSite);
  return hashes.subarray(0, count);
}

export function featureHasher(config: Pick<TokenizerConfig, "linkParts" | "lightCrosses">): FeatureHasher {
  const emphasis = config.lightCrosses ? 1 : EMPHASIS;
  return config.linkParts ? (text) => byParts(text, emphasis) : plainNgrams;
}
