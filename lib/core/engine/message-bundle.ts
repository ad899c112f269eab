import * as z from "zod";
import { fromUtf8 } from "../bytes";
import { hashText } from "../hash";
import { type BundleFiles, jsonIn } from "./bundle";
import { cardSchema } from "./card";

/** The weights of words are stored in 8 bits, in steps of this size. */
export const WORD_STEP = 1 / 50;

const signsSchema = z.object({ bias: z.number(), weights: z.record(z.string(), z.number().min(0)) });
/** A logistic regression on a message's signs. No weight is below zero. */
export type SignWeights = z.infer<typeof signsSchema>;

export const messageCardSchema = cardSchema
  .pick({ name: true, version: true, trainedAt: true, seed: true, data: true, files: true })
  .extend({
    formatVersion: z.literal(1),
    reads: z.literal("message"),
    /** The version of the link bundle whose scores it was fitted on. */
    linkModel: z.string(),
    /** The version of the bundle that it was taught from. */
    taughtFrom: z.string().optional(),
    /** For each kind of mail, how many were flagged by a model that had not seen their source. */
    folds: z.array(z.object({ kind: z.string(), count: z.int(), flagged: z.int(), unknown: z.int() })),
  });
export type MessageCard = z.infer<typeof messageCardSchema>;

export interface MessageModel {
  card: Pick<MessageCard, "name" | "version"> & Partial<MessageCard>;
  signs: SignWeights;
  /** By hash, in steps of WORD_STEP. One table for each kind of fraud, whose size is a power of two. */
  words: Int8Array;
}

export function parseMessageBundle(files: BundleFiles): MessageModel {
  if (!files["card.json"]) return migrated(files);
  const { buffer, byteOffset, length } = files["words.bin"] ?? new Uint8Array();
  if (!Number.isInteger(Math.log2(length))) throw new Error("The bundle has no table of words.");
  return {
    card: messageCardSchema.parse(jsonIn(files, "card.json")),
    signs: signsSchema.parse(jsonIn(files, "signs.json")),
    words: new Int8Array(buffer, byteOffset, length),
  };
}

/** A lone `message.json`, as release 0.4.0 fitted it, is a model that knows no word. */
function migrated(files: BundleFiles): MessageModel {
  const signs = signsSchema.parse(jsonIn(files, "message.json"));
  const version = `message-${hashText(fromUtf8(files["message.json"])).toString(16)}`;
  return { card: { name: "Message signs", version }, signs, words: new Int8Array(2) };
}
