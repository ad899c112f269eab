import { readFile } from "node:fs/promises";
import * as z from "zod";
import { buildPolicy, idleEntriesOf } from "../../core/policy/build-policy";
import type { Policy } from "../../core/policy/policy";
import { policySchema } from "../../core/policy/schema";
import type { BeforeReading } from "../watch-files";
import type { Feeds } from "./feeds";

export interface LoadHooks {
  beforeReading: BeforeReading;
  warn(message: string): void;
}

/** The policy file as it is written. */
export async function readPolicyJson(path: string): Promise<Record<string, unknown>> {
  return JSON.parse(new TextDecoder().decode(await readFile(path)));
}

/** Reads a policy file and its feeds, or throws an error that names the file and the fault. */
export async function loadPolicy(path: string, feeds: Feeds, { beforeReading, warn }: LoadHooks): Promise<Policy> {
  try {
    await beforeReading(path);
    const { data, error } = policySchema.safeParse(await readPolicyJson(path));
    if (error) throw new Error(z.prettifyError(error));
    for (const clause of idleEntriesOf(data)) warn(`${path}: ${clause}.`);
    return buildPolicy(data, await feeds.load({ block: data.blockFeeds, allow: data.allowFeeds }, beforeReading));
  } catch (cause) {
    throw new Error(`The policy ${path} cannot be used: ${(cause as Error).message}`, { cause });
  }
}
