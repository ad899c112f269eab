import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import * as z from "zod";
import { indexBrands } from "../../core/sites/brands";
import { AddressList, canonicalResource, entryOf, whyAllowsNothing } from "../../core/policy/address-list";
import { Policy } from "../../core/policy/policy";
import type { BeforeReading } from "../watch-files";
import { readFeed } from "./read-feed";

const address = z.string().trim().transform(entryOf).pipe(z.string("Expected a domain, *.domain or URL prefix"));
const host = address.refine((entry) => !/[*/?#]/.test(entry), "Expected a host name alone");
const listOf = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> => z.array(item).default([]);

const exemption = z
  .strictObject({
    host: host.optional(),
    path: z
      .string()
      .regex(/^\/[^?#*]*$/, "Expected a path that starts with /, without a query or *")
      .transform(canonicalResource)
      .optional(),
    parameter: z.string().min(1).optional(),
    header: z.string().min(1).toLowerCase().optional(),
    cookie: z.string().min(1).optional(),
  })
  .refine(
    ({ path, parameter, header, cookie }) => (path ?? parameter ?? header ?? cookie) !== undefined,
    "Expected a path or a parameter, header or cookie",
  )
  .refine(
    ({ parameter, header, cookie }) => [parameter, header, cookie].filter(Boolean).length <= 1,
    "Expected only one of parameter, header and cookie. Give each an exemption of its own",
  );

const schema = z.strictObject({
  brands: listOf(z.strictObject({ name: z.string().min(1), domains: z.array(host).min(1) })),
  allow: listOf(address),
  block: listOf(address),
  allowFeeds: listOf(z.string()),
  blockFeeds: listOf(z.string()),
  exempt: listOf(exemption),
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

/** Reads a policy file and its feeds whole, or throws an error that names the file and the fault. */
export async function loadPolicy(path: string, { beforeReading, warn }: LoadHooks): Promise<Policy> {
  async function loadFeeds(kind: AddressList["kind"], names: string[]): Promise<AddressList[]> {
    const lists: AddressList[] = [];
    for (const feed of names.map((name) => resolve(dirname(path), name))) {
      await beforeReading(feed);
      lists.push(...(await readFeed(feed, kind, warn)));
    }
    return lists;
  }

  try {
    await beforeReading(path);
    const { data, error } = schema.safeParse(JSON.parse(new TextDecoder().decode(await readFile(path))));
    if (error) throw new Error(z.prettifyError(error));
    for (const entry of data.allow) {
      const why = data.block.includes(entry) ? "it is blocked too" : whyAllowsNothing(entry);
      if (why) warn(`${path}: allowing ${entry} has no effect, because ${why}.`);
    }
    const lists = [
      toList("block", data.block),
      toList("allow", data.allow),
      ...(await loadFeeds("block", data.blockFeeds)),
      ...(await loadFeeds("allow", data.allowFeeds)),
    ];
    return new Policy(indexBrands(data.brands), lists, data.exempt, data.mailServers);
  } catch (cause) {
    throw new Error(`The policy ${path} cannot be used: ${(cause as Error).message}`, { cause });
  }
}

function toList(kind: AddressList["kind"], entries: string[]): AddressList {
  const list = new AddressList(kind);
  for (const entry of entries) list.add(entry);
  return list;
}
