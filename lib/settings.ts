import { z } from "zod";
import type { ClassifierOptions } from "./verdict/classifier";

/** An empty variable counts as unset, as it does for most programs. */
const path = z
  .string()
  .optional()
  .transform((value) => value || undefined);

const settingsSchema = z.object({ SENTINEL_LINK_MODEL: path, SENTINEL_REQUEST_MODEL: path, SENTINEL_POLICY: path });

export function readSettings(env: Record<string, string | undefined> = process.env): ClassifierOptions {
  const settings = settingsSchema.parse(env);
  return {
    linkModel: settings.SENTINEL_LINK_MODEL,
    requestModel: settings.SENTINEL_REQUEST_MODEL,
    policy: settings.SENTINEL_POLICY,
  };
}
