import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import * as z from "zod";
import { type TokenizerConfig, tokenizerSchema } from "../core/features/tokenizer";
import { inSharedMemory } from "./shared-memory";
import { type Card, cardSchema } from "../core/engine/card";

const TABLES = ["established", "regression", "screen"] as const;

/** What is read of a bundle's folder. It is plain data, and threads that are sent it share its tables. */
export interface Bundle {
  directory: string;
  card: Card;
  config: TokenizerConfig;
  tables: Partial<Record<(typeof TABLES)[number], Uint8Array>>;
}

export function sha256(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Runs `use` on a bundle's file, and names the file if that fails. */
export async function withBundleFile<T>(path: string, use: (path: string) => Promise<T>): Promise<T> {
  try {
    return await use(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") throw new Error(`The model file ${path} is missing.`, { cause: error });
    const detail = error instanceof z.ZodError ? z.prettifyError(error) : message;
    throw new Error(`The model file ${path} is damaged or unreadable: ${detail}`, { cause: error });
  }
}

/** Throws where a file is not the one that the card names, as after the folder was replaced. */
export function readChecked({ directory, card }: Pick<Bundle, "directory" | "card">, name: string): Promise<Buffer> {
  return withBundleFile(join(directory, name), async (path) => {
    const bytes = await readFile(path);
    if (sha256(bytes) !== card.files[name]) throw new Error("its SHA-256 differs from the one in card.json.");
    return bytes;
  });
}

/** Reads a bundle's folder, and checks every file against the card. */
export async function readBundle(directory: string): Promise<Bundle> {
  const read = <T>(name: string, parse: (bytes: Buffer) => T): Promise<T> =>
    withBundleFile(join(directory, name), async (path) => parse(await readFile(path)));

  const card = await read("card.json", (bytes) => cardSchema.parse(JSON.parse(bytes.toString())));
  const tables: Bundle["tables"] = {};
  async function check(name: string): Promise<void> {
    const bytes = await readChecked({ directory, card }, name);
    const table = TABLES.find((each) => name === `${each}.bin`);
    if (table) tables[table] = new Uint8Array(inSharedMemory(bytes));
  }
  await Promise.all(Object.keys(card.files).map(check));
  const config = await read("tokenizer.json", (bytes) => tokenizerSchema.parse(JSON.parse(bytes.toString())));
  return { directory, card, config, tables };
}

/** A card, under the name of its file. */
export interface Report {
  id: string;
  card: Card;
}

export function readCard(path: string): Promise<Card> {
  return withBundleFile(path, async () => cardSchema.parse(JSON.parse(await readFile(path, "utf8"))));
}

/** The cards recorded in a folder, in the order of their names. */
export async function readReports(folder: string): Promise<Report[]> {
  const names = existsSync(folder) ? (await readdir(folder)).filter((name) => name.endsWith(".json")) : [];
  const ids = names.map((name) => basename(name, ".json")).sort();
  return Promise.all(ids.map(async (id) => ({ id, card: await readCard(join(folder, `${id}.json`)) })));
}
