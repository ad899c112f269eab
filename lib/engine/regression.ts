import { hostEnd } from "../features/tokenizer";
import { finish, HASH_START, mix } from "../hash";

const LONGEST_NGRAM = 6;
const MAX_LENGTH = 110;
/** Weights are stored in 8 bits, in steps of this size. */
const STEP = 1 / 50;

/** `paypa1-x` has the shape `babba0-b`, which tells made-up names from words. */
const SHAPES = Uint8Array.from({ length: 256 }, (_, code) =>
  String.fromCharCode(code)
    .replace(/\d/, "0")
    .replace(/[b-df-hj-np-tv-z]/, "b")
    .replace(/[eiou]/, "a")
    .charCodeAt(0),
);

/**
 * A logistic regression on a link's hashed 1- to 6-grams and letter shapes. It errs elsewhere than the network does,
 * so the mean of the two beats both.
 */
export class Regression<Weights extends Float32Array | Int8Array = Float32Array> {
  /** As stored, the weights stay in 8 bits, and take a quarter of the memory. */
  constructor(
    public weights: Weights,
    private readonly unit = 1,
  ) {}

  static fromBytes(bytes: Uint8Array): Regression<Int8Array> {
    return new Regression(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), STEP);
  }

  /** A copy that can learn. */
  inFloats(): Regression {
    return new Regression(new Float32Array(this.weights).map((weight) => weight * this.unit));
  }

  toBytes(): Uint8Array {
    const steps = this.inFloats().weights.map((weight) => Math.max(-127, Math.min(127, Math.round(weight / STEP))));
    return new Uint8Array(new Int8Array(steps).buffer);
  }

  /** The indexes of the weights that a text adds up. */
  featuresOf(text: string): Int32Array {
    const marked = `\u0002${text.slice(0, MAX_LENGTH)}\u0003`;
    const pathStart = hostEnd(marked);
    const features = new Int32Array(marked.length * (LONGEST_NGRAM + 1));
    let count = 0;
    for (let at = 0; at < marked.length; at++) {
      let hash = mix(HASH_START, Number(at >= pathStart));
      let shape = mix(hash, LONGEST_NGRAM);
      for (let back = at; back >= 0 && back > at - LONGEST_NGRAM; back--) {
        const code = marked.charCodeAt(back);
        hash = mix(hash, code);
        shape = mix(shape, SHAPES[code & 0xff]);
        features[count++] = finish(hash) % this.weights.length;
      }
      features[count++] = finish(shape) % this.weights.length;
    }
    return features.subarray(0, count);
  }

  logitOf(features: Int32Array): number {
    let logit = 0;
    for (let index = 0; index < features.length; index++) logit += this.weights[features[index]];
    return logit * this.unit;
  }
}
