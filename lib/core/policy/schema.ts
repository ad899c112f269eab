import * as z from "zod";
import { canonicalResource, entryOf } from "./address-list";
import { ATTACK_KINDS } from "./exemption";

const address = z.string().trim().transform(entryOf).pipe(z.string("Expected a domain, *.domain or URL prefix"));
const host = address.refine((entry) => !/[*/?#]/.test(entry), "Expected a host name alone");
const listOf = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> => z.array(item).default([]);

const kind = z.enum(ATTACK_KINDS);
const exemption = z
  .strictObject({
    host: host.optional(),
    path: z
      .string()
      .regex(/^\/[^?#]*$/, "Expected a path that starts with /, without a query")
      .transform(canonicalResource)
      .optional(),
    location: z.enum(["path", "query", "body"]).optional(),
    parameter: z.string().min(1).optional(),
    header: z.string().min(1).toLowerCase().optional(),
    cookie: z.string().min(1).optional(),
    kind: z.preprocess((kinds) => (typeof kinds === "string" ? [kinds] : kinds), z.array(kind).min(1)).optional(),
  })
  .refine(
    ({ path, parameter, header, cookie }) => (path ?? parameter ?? header ?? cookie) !== undefined,
    "Expected a path or a parameter, header or cookie",
  )
  .refine(
    ({ parameter, header, cookie }) => [parameter, header, cookie].filter(Boolean).length <= 1,
    "Expected only one of parameter, header and cookie. Give each an exemption of its own",
  )
  .refine(
    ({ location, parameter, header, cookie }) => !location || !(header ?? cookie ?? (location === "path" && parameter)),
    "Expected a location alone, or query or body with a parameter",
  );

/** A policy as an operator writes it. */
export const policySchema = z.strictObject({
  brands: listOf(z.strictObject({ name: z.string().min(1), domains: z.array(host).min(1) })),
  allow: listOf(address),
  block: listOf(address),
  allowFeeds: listOf(z.string()),
  blockFeeds: listOf(z.string()),
  exempt: listOf(exemption),
  modes: z
    .record(z.string(), z.enum(["block", "watch"]))
    .transform((modes) => Object.entries(modes))
    .pipe(z.array(z.tuple([host, z.enum(["block", "watch"])])))
    .default([]),
  mailServers: listOf(
    z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[\w.-]+$/, "Expected a server's name, or a domain above it"),
  ),
});

export type WrittenPolicy = z.output<typeof policySchema>;
