import type { MessageRow } from "@/lib/scan/groups/groups";
import { messagesOf, OUTCOMES, placeOf, subjectOf } from "@/lib/scan/row";
import { isMessage, type Item, outcomeOfItem } from "./items";
import { GROUP_LINES, searchedTextOf } from "./lines";
import { OUTCOME_STYLES } from "./outcome-styles";

export interface Sort {
  by: keyof typeof SORT_KEYS;
  descending: boolean;
}

/** The rows that a count stands for. */
export interface Filter {
  name: string;
  /** What to say above them, where that is more than the name. */
  about?: string[];
  /** Where they are the rows of one message. */
  message?: MessageRow;
  accepts: (row: Item) => boolean;
}

export interface Arrangement {
  filter: Filter | null;
  search: string;
  sort: Sort;
}

const SORT_KEYS = {
  source: (_row: Item, index: number) => index,
  verdict: (row: Item) => -OUTCOMES.indexOf(outcomeOfItem(row)),
  score: (row: Item) => ("error" in row ? -1 : row.probability),
  // Without its scheme, so that a site's links stand together.
  url: (row: Item) => (isMessage(row) ? (row.subject ?? "") : subjectOf(row).replace(/^https?:\/\//, "")),
};

/** The rows to show. Rows that tie keep the order of the input. */
export function arrangeRows(rows: Item[], { filter, search, sort }: Arrangement): Item[] {
  const words = wordsOf(search);
  const direction = sort.descending ? -1 : 1;
  return rows
    .filter((row) => (!filter || filter.accepts(row)) && hasWords(row, words))
    .map((row, index) => ({ row, key: SORT_KEYS[sort.by](row, index) }))
    .sort((a, b) => (a.key === b.key ? 0 : a.key < b.key ? -direction : direction))
    .map(({ row }) => row);
}

export function wordsOf(search: string): string[] {
  return search.toLowerCase().split(/\s+/).filter(Boolean);
}

/** A client must match whole, or 10.0.0.1 would bring 10.0.0.15 along. */
function hasWords(row: Item, words: string[]): boolean {
  if (words.length === 0) return true;
  if (isMessage(row))
    return words.every((word) => searchedTextOf(GROUP_LINES.message(row), row.verdict).includes(word));
  const { client, status, column } = row.source;
  const outcome = outcomeOfItem(row);
  const exact = [client?.toLowerCase(), String(status ?? ""), "error" in row ? "" : row.detectors.request?.kind];
  const text = [subjectOf(row), placeOf(row.source), column, outcome, OUTCOME_STYLES[outcome].label, ...messagesOf(row)]
    .join(" ")
    .toLowerCase();
  return words.every((word) => exact.includes(word) || text.includes(word));
}
