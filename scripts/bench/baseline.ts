import { execSync } from "node:child_process";
import * as z from "zod";

const baselineSchema = z.object({ urls_per_s: z.number(), one_url_ms: z.number(), train_per_s: z.number() });

export type Baseline = z.infer<typeof baselineSchema>;

export const BASELINE_OPTION = [
  "--baseline <command>",
  'times a peer in the same run, and prints JSON with "urls_per_s", "one_url_ms" and "train_per_s"',
] as const;

export function runBaseline(command: string): Baseline {
  return baselineSchema.parse(JSON.parse(execSync(command, { encoding: "utf8" })));
}
