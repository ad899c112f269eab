import type { Item } from "../core/document";
import { PASTED, type TextReader } from "../core/verdict/paste/read-paste";
import { tooManyLinks } from "./entry";
import { MAX_PASTED_LINKS } from "./limits";
import { readFile } from "./read-file";
import { inChunks } from "./streams";

/** Lends the core the readers of files, for a paste that is a raw e-mail, a page, a log or a table. */
export const readPastedText: TextReader = async (text) => {
  const items: Item[] = [];
  for await (const entry of readFile({ name: PASTED.file, bytes: inChunks(Buffer.from(text)) }, MAX_PASTED_LINKS)) {
    if ("passed" in entry) continue;
    if (items.length === MAX_PASTED_LINKS) return [...items, tooManyLinks(PASTED)];
    items.push(entry);
  }
  return items;
};
