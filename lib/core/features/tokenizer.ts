import * as z from "zod";
import { finish, HASH_START, mix } from "../hash";
import { FIELD_INPUTS, fieldHashes } from "./whole/field-shapes";

export const tokenizerSchema = z.object({
  /** The vocabulary, in the order of its ids, which follow the reserved ones. */
  characters: z.string(),
  /** Longer texts are cut. */
  maxLength: z.int().positive(),
  lowerCase: z.boolean().optional(),
  /** As in Keras: every text is padded or cut to `maxLength` at its front, unmarked, and unknown characters are dropped. */
  fixedLength: z.boolean().optional(),
  /** Ascending. The n-gram of each size that ends at a character is hashed into one of `buckets` ids. */
  ngramSizes: z.array(z.int().positive()),
  buckets: z.int().positive(),
  /** For links: the n-grams of a path are hashed apart from those of a host. */
  hostApart: z.boolean().optional(),
  /** For links: the regression reads the subdomain, the name, the ending and the path apart. */
  linkParts: z.boolean().optional(),
  /** For links: a fact crossed with the ending counts half, since campaigns soon move to other endings. */
  lightCrosses: z.boolean().optional(),
  /** For links: a tenant's host is written `someone|platform.example`. */
  markedTenants: z.boolean().optional(),
  /** For requests: how they are taken apart, where that is not the first way. See `Revision`. */
  partsRevision: z.literal([2, 3]).optional(),
  /** For whole requests: the text names an unusual method, and each form value is also hashed with its field's name. */
  wholeRequest: z.boolean().optional(),
});
export type TokenizerConfig = z.infer<typeof tokenizerSchema>;

const [PAD, UNKNOWN, START, END] = [0, 1, 2, 3];
const RESERVED_IDS = 4;

/** Token ids of texts that share one padded length, row by row, under the network's input names. */
export interface Batch {
  size: number;
  length: number;
  ids: Record<string, Int32Array>;
}

/** Where a link's text passes from its host to its path. A word means other things on the two sides. */
export function hostEnd(text: string): number {
  const slash = text.indexOf("/");
  return slash < 0 ? Infinity : slash;
}

export class Tokenizer {
  readonly vocabularySize: number;
  readonly ngramInputs: string[];
  private readonly idOfCode = new Int32Array(0x10000);

  constructor(readonly config: TokenizerConfig) {
    const { characters, ngramSizes, lowerCase, fixedLength } = config;
    const firstId = fixedLength ? PAD + 1 : RESERVED_IDS;
    this.idOfCode.fill(fixedLength ? PAD : UNKNOWN);
    for (let index = 0; index < characters.length; index++) {
      this.idOfCode[characters.charCodeAt(index)] = firstId + index;
      const capital = characters[index].toUpperCase();
      if (lowerCase && capital.toLowerCase() === characters[index])
        this.idOfCode[capital.charCodeAt(0)] = firstId + index;
    }
    this.vocabularySize = firstId + characters.length;
    this.ngramInputs = ngramSizes.map((size) => `ngrams${size}`).concat(config.wholeRequest ? FIELD_INPUTS : []);
  }

  idOf(character: string): number {
    return this.idOfCode[character.charCodeAt(0)];
  }

  /** Depends on the text alone, so that a score never depends on its neighbours in a batch, and no mask is needed. */
  paddedLength(text: string): number {
    if (this.config.fixedLength) return this.config.maxLength;
    const length = Math.min(text.length, this.config.maxLength) + 2;
    const step = length <= 64 ? 4 : 16;
    return Math.ceil(length / step) * step;
  }

  /** Groups the indexes of texts into batches of one padded length, keeping their order within a length. */
  group(texts: string[], batchSize: number): number[][] {
    const groups: number[][] = [];
    const filling = new Map<number, number[]>();
    texts.forEach((text, index) => {
      const length = this.paddedLength(text);
      let group = filling.get(length);
      if (!group || group.length === batchSize) {
        filling.set(length, (group = []));
        groups.push(group);
      }
      group.push(index);
    });
    return groups;
  }

  /** Encodes the texts of one group. */
  encode(texts: string[]): Batch {
    const length = this.paddedLength(texts[0]);
    const characters = new Int32Array(texts.length * length);
    const ngrams = this.ngramInputs.map(() => new Int32Array(characters.length));
    texts.forEach((text, row) => {
      const first = row * length;
      if (this.config.fixedLength) {
        const known = Array.from(text, (character) => this.idOf(character)).filter((id) => id !== PAD);
        return characters.set(known.slice(-length), first + Math.max(0, length - known.length));
      }
      const last = first + Math.min(text.length, this.config.maxLength) + 1;
      characters[first] = START;
      for (let at = first + 1; at < last; at++) characters[at] = this.idOfCode[text.charCodeAt(at - first - 1)];
      characters[last] = END;
      const pathStart = this.config.hostApart ? first + 1 + hostEnd(text) : Infinity;
      this.hashNgrams(characters, [first, pathStart, last], ngrams);
      if (this.config.wholeRequest) this.hashFields(text, first + 1, ngrams.slice(-FIELD_INPUTS.length));
    });
    const ids = Object.fromEntries(this.ngramInputs.map((name, index) => [name, ngrams[index]]));
    return { size: texts.length, length, ids: { characters, ...ids } };
  }

  private hashFields(text: string, start: number, inputs: Int32Array[]): void {
    for (const { at, hashes } of fieldHashes(text.slice(0, this.config.maxLength))) {
      hashes.forEach((hash, input) => (inputs[input][start + at] = hash % this.config.buckets));
    }
  }

  private hashNgrams(characters: Int32Array, [first, pathStart, last]: number[], ngrams: Int32Array[]): void {
    const [ngramSizes, buckets] = [this.config.ngramSizes, this.config.buckets >>> 0];
    for (let at = first; at <= last; at++) {
      let hash = at < pathStart ? HASH_START : mix(HASH_START, 0xffff);
      let taken = 0;
      for (let index = 0; index < ngramSizes.length; index++) {
        for (; taken < ngramSizes[index]; taken++) hash = mix(hash, at - taken < first ? 0 : characters[at - taken]);
        ngrams[index][at] = finish(hash) % buckets;
      }
    }
  }
}
