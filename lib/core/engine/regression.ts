import { type FeatureHasher, plainNgrams } from "../features/link/regression-features";

/** Weights are stored in 8 bits, in steps of this size. */
const STEP = 1 / 50;

/** A logistic regression on a text's hashed features. It errs elsewhere than the network does, so their mean beats both. */
export class Regression<Weights extends Float32Array | Int8Array = Float32Array> {
  /** As stored, the weights stay in 8 bits, and take a quarter of the memory. */
  constructor(
    public weights: Weights,
    readonly hasher: FeatureHasher = plainNgrams,
    private readonly unit = 1,
  ) {}

  static fromBytes(bytes: Uint8Array, hasher: FeatureHasher): Regression<Int8Array> {
    return new Regression(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), hasher, STEP);
  }

  /** A copy that can learn. */
  inFloats(): Regression {
    return new Regression(
      new Float32Array(this.weights).map((weight) => weight * this.unit),
      this.hasher,
    );
  }

  toBytes(): Uint8Array {
    const steps = this.inFloats().weights.map((weight) => Math.max(-127, Math.min(127, Math.round(weight / STEP))));
    return new Uint8Array(new Int8Array(steps).buffer);
  }

  /** The indexes of the weights that a text adds up. */
  featuresOf(text: string): Uint32Array {
    const features = this.hasher(text).slice();
    const size = this.weights.length >>> 0;
    for (let index = 0; index < features.length; index++) features[index] %= size;
    return features;
  }

  logitOf(hashes: Uint32Array): number {
    const { weights } = this;
    // Unless it knows both for 32-bit numbers, V8 takes the remainder in floating point, at many times the cost.
    const size = weights.length >>> 0;
    let logit = 0;
    if (size & (size - 1)) for (let index = 0; index < hashes.length; index++) logit += weights[hashes[index] % size];
    else for (let index = 0; index < hashes.length; index++) logit += weights[hashes[index] & (size - 1)];
    return logit * this.unit;
  }

  score(text: string): number {
    return this.logitOf(this.hasher(text));
  }
}
