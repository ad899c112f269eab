import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { withBundleFile } from "./bundle";
import { type Card, cardSchema } from "./card";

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
