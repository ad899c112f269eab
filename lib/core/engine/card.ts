import * as z from "zod";

/**
 * Each format adds what an older reader would pass over in silence. Format 2: ways to read a text, named in
 * tokenizer.json. Format 3: another such way, the history of domains, and the network's share.
 */
export const FORMAT_VERSION = 3;

const metricsSchema = z.object({
  accuracy: z.number(),
  precision: z.number(),
  recall: z.number(),
  f1: z.number(),
  rocAuc: z.number(),
  falseAlarmRate: z.number(),
  caughtAt1Percent: z.number(),
  caughtAt01Percent: z.number(),
  confusion: z.object({ caught: z.int(), missed: z.int(), falseAlarms: z.int(), passed: z.int() }),
});
export type Metrics = z.infer<typeof metricsSchema>;

const calibrationSchema = z.object({
  /** The share of malicious input for which the probabilities hold. */
  maliciousShare: z.number(),
  scale: z.number(),
  bias: z.number(),
  /** Added to the log-odds of a link on an established domain. */
  established: z.number(),
  /** The same for a domain that is not established, but that has a clean history. */
  known: z.number().optional(),
});
export type Calibration = z.infer<typeof calibrationSchema>;

/** What speaks for a link beside its text. */
export type Trust = "established" | "known";

const epochSchema = z.object({
  epoch: z.int(),
  examples: z.int(),
  seconds: z.number(),
  learningRate: z.number(),
  trainLoss: z.number(),
  validationLoss: z.number(),
  validation: metricsSchema,
});
export type EpochRecord = z.infer<typeof epochSchema>;

const curvesSchema = z.object({
  /** Ascending: how many test rows of each label score at least the threshold. */
  thresholds: z.array(z.object({ threshold: z.number(), caught: z.int(), falseAlarms: z.int() })).min(1),
  /** For each tenth of the probability scale: the mean probability, and the share that was malicious. */
  reliability: z.array(z.object({ rows: z.int(), predicted: z.number(), observed: z.number() })),
});
export type Curves = z.infer<typeof curvesSchema>;

export const cardSchema = z.object({
  formatVersion: z.literal([1, 2, FORMAT_VERSION]),
  name: z.string(),
  version: z.string(),
  trainedAt: z.iso.datetime(),
  /** The day of the latest malicious row that it learned from, where the rows have dates. */
  newestThreat: z.iso.date().optional(),
  /** `history.bin` holds the domains that were in use before this year. */
  historyBefore: z.int().optional(),
  recipe: z.string(),
  /** The recipe's numbers, as this run had them. */
  settings: z.record(z.string(), z.number()).optional(),
  parameters: z.int().optional(),
  /** What a reader of the figures should know about the run. */
  notes: z.array(z.string()).optional(),
  /** What the network reads: a link's normalised address, the parts of a request, or either as one whole string. */
  reads: z.enum(["link", "parts", "whole"]),
  labels: z.tuple([z.string(), z.string()]),
  /** The names of the outputs that follow the first, which is the threat's log-odds. */
  kinds: z.array(z.string()),
  seed: z.int(),
  data: z.array(z.object({ file: z.string(), sha256: z.string(), rows: z.int() })),
  /** The SHA-256 of every other file of the bundle. */
  files: z.record(z.string().regex(/^[\w.-]+$/), z.string()),
  calibration: calibrationSchema,
  /** The regression's raw log-odds between which the network is asked too. Where absent, it always is. */
  doubt: z.tuple([z.number(), z.number()]).optional(),
  /** The network's weight in the mean of its log-odds and the regression's. A half where absent. */
  networkShare: z.number().min(0).max(1).optional(),
  history: z.array(epochSchema),
  bestEpoch: z.int(),
  metrics: z.object({
    validation: metricsSchema,
    test: metricsSchema,
    /** On the test rows whose string training never saw, where the split lets strings repeat. */
    unseen: metricsSchema.optional(),
    /** On other data, from a later time. */
    later: metricsSchema.optional(),
  }),
  /** What the design's authors report. */
  published: metricsSchema.partial().optional(),
  /** The t-SNE map of pre-trained character vectors. */
  characterMap: z.array(z.object({ character: z.string(), x: z.number(), y: z.number() })).optional(),
  curves: curvesSchema.optional(),
});
export type Card = z.infer<typeof cardSchema>;

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function toLogOdds(probability: number): number {
  return Math.log(probability / (1 - probability));
}

/** Turns the network's raw output into calibrated log-odds. */
export function calibrate(calibration: Calibration, logit: number, trust?: Trust): number {
  return calibration.scale * logit + calibration.bias + ((trust && calibration[trust]) ?? 0);
}
