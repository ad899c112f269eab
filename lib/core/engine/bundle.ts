import { fromUtf8 } from "../bytes";
import { type TokenizerConfig, tokenizerSchema } from "../features/tokenizer";
import { type Card, cardSchema } from "./card";

/** The contents of a bundle's folder, by file name. */
export type BundleFiles = Record<string, Uint8Array>;

/** It is plain data, so it can be sent to another thread. */
export interface Bundle {
  card: Card;
  config: TokenizerConfig;
  files: BundleFiles;
}

export function parseBundle(files: BundleFiles): Bundle {
  const card = cardSchema.parse(jsonIn(files, "card.json"));
  return { card, config: tokenizerSchema.parse(jsonIn(files, "tokenizer.json")), files };
}

export function jsonIn(files: BundleFiles, name: string): unknown {
  if (!files[name]) throw new Error(`The bundle has no ${name}.`);
  return JSON.parse(fromUtf8(files[name]));
}
