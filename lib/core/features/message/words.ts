import { finish, hashText, mix } from "../../hash";
import { confusableWith } from "../../sites/skeleton";

/** Scripts that put no space between words. Each of their characters counts as one, and so a pair as a word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}ー`;
/** Addresses, hosts and files' names tell who wrote to whom, and not what is asked. */
const NAME = String.raw`(?<![\w.+-])(?:https?://[!-~]+|[\w.+-]{1,64}@[\w.-]+|[\w-]{2,63}(?:\.[a-z][\w-]{1,62})+(?:/[!-~]*)?)`;
/** The first way is only a short cut, for the plain words that most are. */
const TOKEN = new RegExp(
  String.raw`[a-z]+(?=[ \n,])|${NAME}|\d[\d.,]*|[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}])+|\p{Sc}`,
  "gu",
);
/** No word or number has one of these. */
const IS_NAME = /[@:]|\.[a-z]/;
const LATIN_AND_OTHER = /^(?=.*[a-z])(?=.*[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Cherokee}])/u;
const STEM_LENGTH = 5;

/** A text as the message model reads it. */
export interface Words {
  /** Lower-case. A number, an address or a link is a stand-in. */
  tokens: string[];
  /** Those that are spelled with another script's letters, so that a filter misses them. */
  disguised: string[];
}

export function wordsOf(text: string): Words {
  const plain = /^[\0-\x7f]*$/.test(text) ? text : text.replace(/\p{DI}|(?<=\p{M}{3})\p{M}+/gu, "").normalize("NFKC");
  const words: Words = { tokens: [], disguised: [] };
  for (const token of plain.toLowerCase().match(TOKEN) ?? []) {
    if (/^[a-z]+$/.test(token)) words.tokens.push(token);
    else if (IS_NAME.test(token)) words.tokens.push(token.includes("@") && !token.includes("/") ? "@" : "/");
    // Millions have separators, and a time, a date or a version has few digits.
    else if (/^\d/.test(token)) words.tokens.push(/^\d{1,3}(?:[.,]\d{3}){2}/.test(token) ? "000000" : "0");
    else if (token.length > 3 && token.length < 30 && LATIN_AND_OTHER.test(token)) {
      words.disguised.push(token);
      words.tokens.push([...token].map((letter) => (letter < "\x80" ? letter : confusableWith(letter))).join(""));
    } else words.tokens.push(token);
  }
  return words;
}

export const FEATURES_PER_TOKEN = 3;
/** In place of a feature that a token lacks, or that has just been counted. */
export const NO_FEATURE = 0;
/** A word counts once within so many, so that a table's or a log's repeats do not add up. */
const REPEAT_DISTANCE = 60;

/** The weights that each token adds: its own, its stem's, and that of the pair which it ends. `size` is a power of two. */
export function featuresOf(tokens: string[], size: number): Uint32Array {
  const features = new Uint32Array(FEATURES_PER_TOKEN * tokens.length);
  const counted = new Map<number, number>();
  function add(hash: number, at: number, kind: number): void {
    const feature = hash & (size - 1);
    if (at - (counted.get(feature) ?? -REPEAT_DISTANCE) < REPEAT_DISTANCE) return;
    counted.set(feature, at);
    features[FEATURES_PER_TOKEN * at + kind] = feature;
  }
  for (let at = 0, previous = 0; at < tokens.length; at++) {
    const token = tokens[at];
    const word = hashText(token);
    add(word, at, 0);
    add(token.length > STEM_LENGTH ? hashText(token, 1, 0, STEM_LENGTH) : NO_FEATURE, at, 1);
    add(finish(mix(mix(previous, 2), word)), at, 2);
    previous = word;
  }
  return features;
}
