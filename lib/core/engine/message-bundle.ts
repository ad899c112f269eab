import * as z from "zod";
import { type BundleFiles, jsonIn } from "./bundle";

const schema = z.object({ bias: z.number(), weights: z.record(z.string(), z.number()) });

/** A logistic regression on a message's signs. No weight is below zero. */
export type MessageModel = z.infer<typeof schema>;

export function parseMessageBundle(files: BundleFiles): MessageModel {
  return schema.parse(jsonIn(files, "message.json"));
}
