import type { Link } from "../document/html";
import { findLinks } from "../text/find-links";
import { cleaned } from "../text/is-url";
import { isPlainlyOneUrl, urlsInItem } from "../text/item";
import { LINE_BREAK } from "../text/lines";

export interface Cell {
  /** From 0. */
  column: number;
  text: string;
  /** Where a spreadsheet's hyperlink leads. */
  link?: string;
}

export interface Row {
  line: number;
  /** Only the cells that hold something. */
  cells: Cell[];
  /** How many cells a row of delimited text has, the empty ones included. */
  width?: number;
  fault?: { message: string; input?: string };
}

/** A hyperlink may lead elsewhere than its cell says, and then both addresses are judged. */
export function linksInCell({ text, link }: Cell, mustBeUrl: boolean): Link[] {
  const written = text
    .split(LINE_BREAK)
    .filter((line) => line.trim())
    .flatMap((line) => ((mustBeUrl && !link) || isPlainlyOneUrl(line) ? urlsInItem(line) : findLinks(line)))
    .map((url) => ({ url }));
  if (!link) return written;
  return [{ url: link, linkText: text }, ...written.filter(({ url }) => essence(url) !== essence(link))];
}

/** A spreadsheet adds a scheme and a final slash to the address that it links. */
function essence(url: string): string {
  return cleaned(url).replace(/^https?:\/\/|\/$/gi, "");
}
