import * as z from "zod";

const percent = z.number().min(0).max(100);

/** In percent, rounded as the docs print them. */
const figuresSchema = z
  .strictObject({
    /** Malicious rows with a probability of 0.5 or more. */
    caught: percent,
    /** Honest rows with such a probability. */
    flagged: percent,
    /** Malicious rows caught at the threshold that flags 1% of the honest ones, and 0.1%. */
    caughtAt1Percent: percent,
    caughtAt01Percent: percent,
  })
  .partial();
export type Figures = z.infer<typeof figuresSchema>;

const testSetSchema = z.strictObject({
  /** Links from lists, browsers' traffic, requests, and requests from traffic. */
  kind: z.enum(["links", "traffic", "requests", "request-traffic"]),
  name: z.string(),
  about: z.string(),
  /** A set of honest input alone has no malicious rows. */
  rows: z.strictObject({ malicious: z.int().optional(), honest: z.int() }),
  /** Rows that could not be judged. They count as wrong. */
  refused: z.int(),
  percent: figuresSchema,
  /** Parts of the product, each on its own and without the rules. */
  parts: z.array(z.strictObject({ name: z.string(), percent: figuresSchema })).optional(),
  /** Links on unfamiliar domains, by whether the link bundle's history knows the domain. */
  byAge: z
    .array(
      z.strictObject({
        name: z.string(),
        rows: z.strictObject({ malicious: z.int(), honest: z.int() }),
        percent: figuresSchema,
      }),
    )
    .optional(),
  /** The percentage of links that the regression answers without the network. */
  answeredByRegression: z.strictObject({ honest: percent, malicious: percent }).optional(),
});
export type TestSet = z.infer<typeof testSetSchema>;

const shareSchema = z.strictObject({ count: z.int(), percent });
export type Share = z.infer<typeof shareSchema>;

const mailboxSchema = z.strictObject({
  file: z.string(),
  name: z.string(),
  isHonest: z.boolean(),
  count: z.int(),
  refused: z.int(),
  /** Suspicious or malicious. */
  flagged: shareSchema,
  unknown: shareSchema,
});
export type Mailbox = z.infer<typeof mailboxSchema>;

/** A user's action is broken where a guard would refuse one of its requests. The gate sees no bodies. */
const appActionsSchema = z.strictObject({ name: z.string(), actions: z.int(), broken: z.int(), brokenAtGate: z.int() });
export type AppActions = z.infer<typeof appActionsSchema>;

/** `models/reports/measured.json`, which `npm run measure` writes and the Models page shows. */
export const measuredSchema = z.strictObject({
  /** The versions of the bundles that were measured. */
  bundles: z.strictObject({ link: z.string(), request: z.string(), message: z.string() }),
  sets: z.array(testSetSchema).min(1),
  messages: z.array(mailboxSchema).min(1),
  apps: z.array(appActionsSchema).optional(),
});
export type Measured = z.infer<typeof measuredSchema>;

/** An entry of `models/reports/peers.json`: another's figures on a test set, which no command here measures. */
export const peerSchema = testSetSchema
  .pick({ kind: true, name: true, rows: true, percent: true })
  .extend({ method: z.string() });
export type Peer = z.infer<typeof peerSchema>;
