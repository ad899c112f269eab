import { hashText } from "../features/hash";

export type Side = "train" | "validation" | "test";

/** Puts equal keys on one side. Validation and test each get `heldOutShare` of the keys. */
export function sideOf(key: string, seed: number, heldOutShare = 0.1): Side {
  const position = hashText(key, seed) / 2 ** 32;
  if (position < heldOutShare) return "validation";
  return position < 2 * heldOutShare ? "test" : "train";
}
