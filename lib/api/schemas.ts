import { z } from "zod";

/** Many clients write an absent field as null. */
function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

const submission = {
  url: z.string('"url" is required, and must be a string.'),
  method: optional(z.string('"method" must be a string, such as "POST".')),
  body: optional(z.string('"body" must be a string: the body as it was sent.')),
};

const explain = optional(z.boolean('"explain" must be true or false.'));

export const classifySchema = z.object({ ...submission, explain }, 'Send an object such as {"url": "example.com"}.');

/** Items are checked one by one, so that a bad one fails alone. */
export const batchSchema = z.object(
  { items: z.array(z.unknown(), '"items" is required, and must be an array.').min(1, '"items" is empty.'), explain },
  'Send an object such as {"items": ["example.com"]}.',
);

export const itemSchema = z.preprocess(
  (item) => (typeof item === "string" ? { url: item } : item),
  z.object(submission, 'An item must be a string, or an object with a "url".'),
);
