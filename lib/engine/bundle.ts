import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { featureHasher } from "../features/link/regression-features";
import { Tokenizer, tokenizerSchema } from "../features/tokenizer";
import { SiteTable } from "../sites/site-table";
import { type Card, cardSchema } from "./card";
import { Regression } from "./regression";

export interface Bundle {
  directory: string;
  card: Card;
  tokenizer: Tokenizer;
  established: SiteTable;
  regression?: Regression<Int8Array>;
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

/** Reads a bundle's folder, and checks every file against the card. */
export async function readBundle(directory: string): Promise<Bundle> {
  const read = <T>(name: string, parse: (bytes: Buffer) => T): Promise<T> =>
    withBundleFile(join(directory, name), async (path) => parse(await readFile(path)));

  const card = await read("card.json", (bytes) => cardSchema.parse(JSON.parse(bytes.toString())));
  for (const [name, hash] of Object.entries(card.files)) {
    await read(name, (bytes) => {
      if (sha256(bytes) !== hash) throw new Error("its SHA-256 differs from the one in card.json.");
    });
  }
  const config = await read("tokenizer.json", (bytes) => tokenizerSchema.parse(JSON.parse(bytes.toString())));
  const established =
    "established.bin" in card.files ? await read("established.bin", SiteTable.fromBytes) : SiteTable.from([]);
  const regression =
    "regression.bin" in card.files
      ? await read("regression.bin", (bytes) => Regression.fromBytes(bytes, featureHasher(config)))
      : undefined;
  return { directory, card, tokenizer: new Tokenizer(config), established, regression };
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
