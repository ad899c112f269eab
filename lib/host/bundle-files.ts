import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import * as z from "zod";
import { type Bundle, type BundleFiles, parseBundle } from "../core/engine/bundle";
import { type Card, cardSchema } from "../core/engine/card";
import { messageCardSchema, type MessageModel, parseMessageBundle } from "../core/engine/message-bundle";
import { readIntoSharedMemory } from "./shared-memory";
import type { BeforeReading } from "./watch-files";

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

/**
 * Reads a folder's card and every file that it names, into memory that threads share. Each is checked against the card,
 * so a folder that is half replaced is refused, and what happens to it later changes nothing.
 */
async function readCheckedFiles(
  directory: string,
  schema: z.ZodType<Pick<Card, "files">>,
  beforeReading?: BeforeReading,
): Promise<BundleFiles> {
  const files: BundleFiles = {};
  const read = <T>(name: string, check: (bytes: Buffer) => T): Promise<T> =>
    withBundleFile(join(directory, name), async (path) => {
      files[name] = await readIntoSharedMemory(path);
      return check(Buffer.from(files[name].buffer));
    });

  await beforeReading?.(join(directory, "card.json"));
  const card = await read("card.json", (bytes) => schema.parse(JSON.parse(bytes.toString())));
  const names = Object.keys(card.files);
  await Promise.all(names.map((name) => beforeReading?.(join(directory, name))));
  await Promise.all(
    names.map((name) =>
      read(name, (bytes) => {
        if (sha256(bytes) !== card.files[name]) throw new Error("its SHA-256 differs from the one in card.json.");
      }),
    ),
  );
  return files;
}

export async function readBundle(directory: string, beforeReading?: BeforeReading): Promise<Bundle> {
  const files = await readCheckedFiles(directory, cardSchema, beforeReading);
  return withBundleFile(join(directory, "tokenizer.json"), async () => parseBundle(files));
}

/** `path` is a bundle's folder, or else a `message.json` that release 0.4.0 fitted, or a folder with one. */
export async function readMessageBundle(path: string, beforeReading?: BeforeReading): Promise<MessageModel> {
  const lone = path.endsWith(".json") ? path : join(path, "message.json");
  if (lone !== path && (existsSync(join(path, "card.json")) || !existsSync(lone))) {
    const files = await readCheckedFiles(path, messageCardSchema, beforeReading);
    return withBundleFile(join(path, "signs.json"), async () => parseMessageBundle(files));
  }
  await Promise.all([lone, join(path, "card.json")].map((file) => beforeReading?.(file)));
  return withBundleFile(lone, async () => parseMessageBundle({ "message.json": await readFile(lone) }));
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
