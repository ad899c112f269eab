import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";

const percent = z.number().min(0).max(100).optional();

/** In percent, rounded as the docs print them. */
const figuresSchema = z.strictObject({
  /** Malicious rows with a probability of 0.5 or more. */
  caught: percent,
  /** Honest rows with such a probability. */
  flagged: percent,
  /** Malicious rows caught at the threshold that flags 1% of the honest ones, and 0.1%. */
  caughtAt1Percent: percent,
  caughtAt01Percent: percent,
});
export type Figures = z.infer<typeof figuresSchema>;

const testSetSchema = z.strictObject({
  /** Links from lists, browsers' traffic, honest mail's links, whole messages, requests, and requests from traffic. */
  kind: z.enum(["links", "traffic", "mail-links", "messages", "requests", "request-traffic"]),
  name: z.string(),
  about: z.string(),
  /** A set of honest input alone has no malicious rows. */
  rows: z.strictObject({ malicious: z.int().optional(), honest: z.int() }),
  percent: figuresSchema,
  peers: z.array(z.strictObject({ name: z.string(), percent: figuresSchema })).default([]),
  note: z.string().optional(),
});
export type TestSet = z.infer<typeof testSetSchema>;

const measuredSchema = z.strictObject({
  /** The versions of the bundles that were measured. */
  bundles: z.strictObject({ link: z.string(), request: z.string() }),
  sets: z.array(testSetSchema).min(1),
});
export type Measured = z.infer<typeof measuredSchema>;

/** The one record of how the shipped models do on their test sets. The docs' figures come from it too. */
export async function readMeasured(reportsFolder: string): Promise<Measured> {
  return measuredSchema.parse(JSON.parse(await readFile(join(reportsFolder, "measured.json"), "utf8")));
}
