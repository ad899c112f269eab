import * as z from "zod";
import { MAX_BATCH_ITEMS } from "../limits";

/** Many clients write an absent field as null. */
export function optional<T>(schema: z.ZodType<T>, description: string): z.ZodOptional<z.ZodType<T | undefined>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional()
    .describe(description);
}

const HEADERS_HELP = '"headers" must be an object of strings, such as {"Cookie": "theme=dark"}.';

const submission = {
  url: z.string('"url" is required, and must be a string.').describe("A URL as pasted, or a path such as /search?q=x."),
  method: optional(
    z.string('"method" must be a string, such as "POST".'),
    "The request's method. With one, anything that starts with / is a path.",
  ),
  body: optional(z.string('"body" must be a string: the body as it was sent.'), "The request's body, as it was sent."),
  headers: optional(
    z.record(z.string(), z.string(HEADERS_HELP), HEADERS_HELP),
    "The request's headers, with names in any case. Cookies are in Cookie.",
  ),
};

const explain = optional(z.boolean('"explain" must be true or false.'), "Adds the text that moved the score.");

export const classifySchema = z
  .object({ ...submission, explain }, 'Send an object such as {"url": "example.com"}.')
  .meta({ id: "ClassifyRequest" });

const itemObject = z.object(submission, 'An item must be a string, or an object with a "url".').meta({ id: "Item" });

export const itemSchema = z.preprocess((item) => (typeof item === "string" ? { url: item } : item), itemObject);

/** Items are checked one by one, so that a bad one fails alone. */
export const batchSchema = z.object(
  { items: z.array(z.unknown(), '"items" is required, and must be an array.').min(1, '"items" is empty.'), explain },
  'Send an object such as {"items": ["example.com"]}.',
);

/** A batch without a bad item. */
export const goodBatchSchema = batchSchema
  .extend({
    items: z
      .array(z.union([z.string(), itemObject]))
      .min(1)
      .max(MAX_BATCH_ITEMS)
      .describe(`Up to ${MAX_BATCH_ITEMS} URLs or requests.`),
  })
  .meta({ id: "BatchRequest" });
