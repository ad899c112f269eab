import { readFile } from "node:fs/promises";
import * as z from "zod";
import { indexBrands } from "../../core/sites/brands";
import { AddressList, canonicalResource, entryOf, whyAllowsNothing } from "../../core/policy/address-list";
import { ATTACK_KINDS, whyExemptsNothing } from "../../core/policy/exemption";
import { Policy } from "../../core/policy/policy";
import type { BeforeReading } from "../watch-files";
import type { Feeds } from "./feeds";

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

const schema = z.strictObject({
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
    const { data, error } = schema.safeParse(await readPolicyJson(path));
    if (error) throw new Error(z.prettifyError(error));
    for (const entry of data.allow) {
      const why = data.block.includes(entry) ? "it is blocked too" : whyAllowsNothing(entry);
      if (why) warn(`${path}: allowing ${entry} has no effect, because ${why}.`);
    }
    for (const entry of data.exempt) {
      const why = whyExemptsNothing(entry);
      if (why) warn(`${path}: the exemption ${JSON.stringify(entry)} will not match, because ${why}.`);
    }
    const loaded = await feeds.load({ block: data.blockFeeds, allow: data.allowFeeds }, beforeReading);
    return new Policy({
      brands: indexBrands(data.brands),
      lists: [toList("block", data.block), toList("allow", data.allow), ...loaded.flatMap(({ lists }) => lists)],
      exemptions: data.exempt,
      mailServers: data.mailServers,
      modes: new Map(data.modes),
      feeds: loaded.map(({ status }) => status),
    });
  } catch (cause) {
    throw new Error(`The policy ${path} cannot be used: ${(cause as Error).message}`, { cause });
  }
}

function toList(kind: AddressList["kind"], entries: string[]): AddressList {
  const list = new AddressList(kind);
  for (const entry of entries) list.add(entry);
  return list;
}
