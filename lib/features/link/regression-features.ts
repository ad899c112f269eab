import { finish, HASH_START, hashText, mix } from "../../hash";
import { domainOf } from "../../input/host";
import { hostEnd, type TokenizerConfig } from "../tokenizer";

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

const hashes = new Uint32Array(24 * MAX_LENGTH);
let count = 0;

/** The 1- to 6-grams and the letter shape that end at each character from `from` to `to`. */
function addNgrams(text: string, zone: number, from = 0, to = text.length): void {
  for (let at = from; at < to; at++) {
    let hash = mix(HASH_START, zone);
    let shape = mix(hash, LONGEST_NGRAM);
    for (let back = at; back >= 0 && back > at - LONGEST_NGRAM; back--) {
      const code = text.charCodeAt(back);
      hash = mix(hash, code);
      shape = mix(shape, SHAPES[code & 0xff]);
      hashes[count++] = finish(hash);
    }
    hashes[count++] = finish(shape);
  }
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

function addFact(hash: number): void {
  for (let time = 0; time < EMPHASIS; time++) hashes[count++] = hash;
}

/** N-grams of the text as one string, with those of its path hashed apart. */
export const plainNgrams: FeatureHasher = (text) => {
  const marked = START + text.slice(0, MAX_LENGTH) + END;
  const pathStart = Math.min(hostEnd(marked), marked.length);
  count = 0;
  addNgrams(marked, 0, 0, pathStart);
  addNgrams(marked, 1, pathStart);
  return hashes.subarray(0, count);
};

/** `login.bank-1.co.uk:81/a` has the subdomain `login.`, the name `bank-1`, the ending `.co.uk`, a port and a path. */
export interface LinkParts {
  subdomain: string;
  /** Of an IP address, all of it. */
  name: string;
  ending: string;
  port: string;
  path: string;
}

export function linkParts(text: string): LinkParts {
  const [, host, port = "", path] = /^([^/]*?)(:\d+)?(\/.*|)$/s.exec(text)!;
  const domain = domainOf(host);
  if (!domain) return { subdomain: "", name: host, ending: "", port, path };
  const dot = domain.indexOf(".");
  return {
    subdomain: host.slice(0, -domain.length),
    name: domain.slice(0, dot),
    ending: domain.slice(dot),
    port,
    path,
  };
}

const countOf = (pattern: RegExp, text: string): number => text.length - text.replace(pattern, "").length;
const outlineOf = (text: string): string => text.replace(/[a-z]+/g, "a").replace(/\d+/g, "0");

/** Each part's own n-grams and words, and facts about the link's build, alone and crossed with its ending. */
const byParts: FeatureHasher = (text) => {
  const { ending, port, ...parts } = linkParts(text);
  const [name, subdomain] = [parts.name.slice(0, 63), parts.subdomain.slice(-63)];
  const path = parts.path.slice(0, 64);
  count = 0;
  addNgrams(START + name + END, 2);
  if (subdomain) addNgrams(START + subdomain, 3);
  if (path) addNgrams(path + END, 1);
  // A brand or a lure is the same word wherever it stands, so its longer n-grams also count as the name's.
  addLongNgrams(subdomain.slice(-40), 2, 4, LONGEST_NGRAM);
  addLongNgrams(path.slice(0, 50), 2, 5, 5);

  const [digits, depth, folders] = [countOf(/\d/g, name), countOf(/\./g, subdomain), countOf(/\//g, parts.path)];
  const facts = [
    "",
    Math.min(name.length >> 1, 14),
    Math.min(digits, 6),
    Math.min(countOf(/-/g, name), 4),
    Math.round((8 * countOf(/[aeiouy]/g, name)) / (name.length || 1)),
    outlineOf(name).slice(0, 8),
    `${Math.min(name.length, 20)} ${Math.min(digits, 3)}`,
    subdomain,
    outlineOf(subdomain),
    subdomain.replace(/[a-z]/g, "a").replace(/\d/g, "0"),
    Math.min(depth, 4),
    port,
    Math.min(folders, 5),
    `${Math.min(depth, 2)} ${Math.min(folders, 3)}`,
    /\.\w{1,5}$/.exec(parts.path)?.[0] ?? "",
  ];
  const endingHash = hashText(ending);
  facts.forEach((fact, index) => {
    const hash = hashText(String(fact), 10 + index);
    addFact(hash);
    addFact(finish(mix(endingHash, hash)));
  });
  for (let at = 0; at + 3 <= name.length; at++) hashes[count++] = hashText(name.slice(at, at + 3), endingHash);

  for (const length of [2, 3, 4]) {
    hashes[count++] = hashText(START + name.slice(0, length), endingHash);
    hashes[count++] = hashText(name.slice(-length) + END, endingHash);
  }
  addFact(
    hashText(
      name.replace(/./g, (character) => String.fromCharCode(SHAPES[character.charCodeAt(0) & 0xff])),
      9,
    ),
  );

  [name, subdomain, path].forEach((part, zone) => {
    for (const word of part.match(/[a-z]{2,}/g) ?? []) addFact(hashText(word, 4 + zone));
  });
  if (path) {
    addFact(hashText(outlineOf(path), 7));
    addFact(hashText(parts.path.slice(parts.path.lastIndexOf("/")), 8));
  }
  return hashes.subarray(0, count);
};

export function featureHasher({ linkParts }: Pick<TokenizerConfig, "linkParts">): FeatureHasher {
  return linkParts ? byParts : plainNgrams;
}
