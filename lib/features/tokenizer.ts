import { z } from "zod";
import { finish, HASH_START, mix } from "./hash";

export const tokenizerSchema = z.object({
  /** The vocabulary, in the order of its ids, which follow the reserved ones. */
  characters: z.string(),
  /** Longer texts are cut. */
  maxLength: z.int().positive(),
  /** Ascending. The n-gram of each size that ends at a character is hashed into one of `buckets` ids. */
  ngramSizes: z.array(z.int().positive()),
  buckets: z.int().positive(),
});
export type TokenizerConfig = z.infer<typeof tokenizerSchema>;

const [UNKNOWN, START, END] = [1, 2, 3];
const RESERVED_IDS = 4;

/** Token ids of texts that share one padded length, row by row, under the network's input names. */
export interface Batch {
  size: number;
  length: number;
  ids: Record<string, Int32Array>;
}

export class Tokenizer {
  readonly vocabularySize: number;
  readonly ngramInputs: string[];
  private readonly idOfCode = new Int32Array(0x10000).fill(UNKNOWN);

  constructor(readonly config: TokenizerConfig) {
    const { characters, ngramSizes } = config;
    for (let index = 0; index < characters.length; index++) {
      this.idOfCode[characters.charCodeAt(index)] = RESERVED_IDS + index;
    }
    this.vocabularySize = RESERVED_IDS + characters.length;
    this.ngramInputs = ngramSizes.map((size) => `ngrams${size}`);
  }

  /** Depends on the text alone, so that a score never depends on its neighbours in a batch, and no mask is needed. */
  paddedLength(text: string): number {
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
      const last = first + Math.min(text.length, this.config.maxLength) + 1;
      characters[first] = START;
      for (let at = first + 1; at < last; at++) characters[at] = this.idOfCode[text.charCodeAt(at - first - 1)];
      characters[last] = END;
      this.hashNgrams(characters, first, last, ngrams);
    });
    const ids = Object.fromEntries(this.ngramInputs.map((name, index) => [name, ngrams[index]]));
    return { size: texts.length, length, ids: { characters, ...ids } };
  }

  private hashNgrams(characters: Int32Array, first: number, last: number, ngrams: Int32Array[]): void {
    const { ngramSizes, buckets } = this.config;
    for (let at = first; at <= last; at++) {
      let hash = HASH_START;
      let taken = 0;
      for (let index = 0; index < ngramSizes.length; index++) {
        for (; taken < ngramSizes[index]; taken++) hash = mix(hash, at - taken < first ? 0 : characters[at - taken]);
        ngrams[index][at] = finish(hash) % buckets;
      }
    }
  }
}
