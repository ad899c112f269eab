import { plainNgrams } from "../features/link/regression-features";
import { Regression } from "./regression";

/** Names and the signs between them. No quote, bracket, space or `..`, which nearly every attack needs. */
const PLAIN = /^(?:[\w§éж/,:=~@-]|\.(?!\.))*$/;

/** A text goes to the network once its n-grams weigh this much. */
export const SCREEN_LIMIT = 4;

export function isPlain(text: string): boolean {
  return PLAIN.test(text);
}

/**
 * Spares the request network the texts that are plainly harmless, such as `/images/logo.png`. No weight is negative,
 * so no padding can outweigh an attack.
 */
export class Screen {
  constructor(readonly regression: Regression<Float32Array | Int8Array>) {}

  static fromBytes(bytes: Uint8Array): Screen {
    return new Screen(Regression.fromBytes(bytes, screenNgrams));
  }

  clears(text: string): boolean {
    return isPlain(text) && this.regression.score(text) < SCREEN_LIMIT;
  }
}

/** What stands before a first slash would be weighed apart, as a link's host. */
export function screenNgrams(text: string): Uint32Array {
  return plainNgrams(`/${text}`);
}
