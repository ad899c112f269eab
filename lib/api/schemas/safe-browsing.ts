import * as z from "zod";
import { MAX_SEARCHED_URLS, MAX_THREAT_ENTRIES } from "../limits";
import { optional } from "./requests";

/** Google's enums, each name at its number. */
export const THREAT_TYPES = [
  "",
  "MALWARE",
  "SOCIAL_ENGINEERING",
  "UNWANTED_SOFTWARE",
  "POTENTIALLY_HARMFUL_APPLICATION",
];
export const WEB_RISK_THREAT_TYPES = THREAT_TYPES.with(4, "SOCIAL_ENGINEERING_EXTENDED_COVERAGE");
export const PLATFORM_TYPES = [
  "",
  "WINDOWS",
  "LINUX",
  "ANDROID",
  "OSX",
  "IOS",
  "ANY_PLATFORM",
  "ALL_PLATFORMS",
  "CHROME",
];

/** Protobuf's JSON may name a field `threat_info` as well as `threatInfo`. Only the top two levels have such names. */
export function inCanonicalSpelling<T>(schema: z.ZodType<T>): z.ZodType<T> {
  function respell(value: unknown, levels: number): unknown {
    if (levels === 0 || typeof value !== "object" || value === null || Array.isArray(value)) return value;
    const inCamelCase = (name: string): string => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
    return Object.fromEntries(
      Object.entries(value).map(([name, each]) => [inCamelCase(name), respell(each, levels - 1)]),
    );
  }
  return z.preprocess((value) => respell(value, 2), schema);
}

const NO_ENTRIES = '"threatInfo.threatEntries" is required, and must be an array.';
const AS_ASKED = "A match is given as one of these. They filter nothing.";
const PHISHING = "http://paypal.com.account-verify.example/signin";
const NO_URL = 'Each of "threatEntries" needs a "url". A hash cannot be judged.';
const types = (field: string): z.ZodOptional<z.ZodType<(string | number)[] | undefined>> => {
  const fault = `"${field}" must be an array of names or numbers.`;
  return optional(z.array(z.union([z.string(), z.int()], fault), fault), AS_ASKED);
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

export const urlsQuerySchema = z.object({
  urls: z
    .array(z.string())
    .min(1, '"urls" is required.')
    .max(MAX_SEARCHED_URLS, `A search takes up to ${MAX_SEARCHED_URLS} URLs.`)
    .meta({ description: `Up to ${MAX_SEARCHED_URLS} URLs.`, example: [PHISHING] }),
});

export const urlsReplySchema = z
  .object({
    threats: z
      .array(z.object({ url: z.string().describe("As it was sent."), threatTypes: z.array(z.string()) }))
      .optional()
      .describe("Absent where nothing matched."),
    cacheDuration: z.string(),
  })
  .meta({ id: "SearchUrlsReply" });

export const urisQuerySchema = z.object({
  uri: z.string('"uri" is required.').meta({ description: "One URL.", example: PHISHING }),
  threatTypes: z.array(z.string()).optional().describe(AS_ASKED),
});

export const urisReplySchema = z
  .object({
    threat: z
      .object({ threatTypes: z.array(z.string()), expireTime: z.iso.datetime() })
      .optional()
      .describe("Absent where it did not match."),
  })
  .meta({ id: "SearchUrisReply" });

export const googleErrorSchema = z
  .object({
    error: z.object({
      code: z.int().describe("The HTTP status."),
      message: z.string(),
      status: z.string(),
      details: z.array(z.record(z.string(), z.string())).optional().describe("On a wrong key: API_KEY_INVALID."),
    }),
  })
  .meta({ id: "GoogleError" });
