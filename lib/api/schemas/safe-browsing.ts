import { z } from "zod";
import { MAX_THREAT_ENTRIES } from "../limits";
import { optional } from "./requests";

const NO_ENTRIES = '"threatInfo.threatEntries" is required, and must be an array.';
const NO_URL = 'Each of "threatEntries" needs a "url". A hash cannot be judged.';
const types = (field: string): z.ZodOptional<z.ZodType<string[] | undefined>> => {
  const fault = `"${field}" must be an array of names.`;
  return optional(z.array(z.string(fault), fault), "A match is given as one of these. They filter nothing.");
};

export const findRequestSchema = z
  .object(
    {
      threatInfo: z.object(
        {
          threatEntries: z
            .array(z.object({ url: z.string(NO_URL) }, NO_URL), NO_ENTRIES)
            .max(MAX_THREAT_ENTRIES, `A lookup takes up to ${MAX_THREAT_ENTRIES} entries.`)
            .describe(`Up to ${MAX_THREAT_ENTRIES} URLs.`),
          threatTypes: types("threatTypes"),
          platformTypes: types("platformTypes"),
        },
        NO_ENTRIES,
      ),
    },
    NO_ENTRIES,
  )
  .meta({ id: "FindThreatMatchesRequest" });

export const matchSchema = z
  .object({
    threatType: z.string(),
    platformType: z.string(),
    threatEntryType: z.literal("URL"),
    threat: z.object({ url: z.string().describe("The entry, as it was sent.") }),
    threatEntryMetadata: z.object({
      entries: z
        .array(z.object({ key: z.string(), value: z.string() }))
        .describe("verdict, probability and an attack's kind, with key and value in base64."),
    }),
    cacheDuration: z.string(),
  })
  .meta({ id: "ThreatMatch" });

export const findReplySchema = z
  .object({ matches: z.array(matchSchema).optional().describe("Absent where nothing matched.") })
  .meta({ id: "FindThreatMatchesReply" });

export const googleErrorSchema = z
  .object({ error: z.object({ code: z.int().describe("The HTTP status."), message: z.string(), status: z.string() }) })
  .meta({ id: "GoogleError" });
