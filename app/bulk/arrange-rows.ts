import { messagesOf, outcomeOf, OUTCOMES, placeOf, subjectOf, type ScanRow } from "@/lib/scan/row";

export interface Sort {
  by: keyof typeof SORT_KEYS;
  descending: boolean;
}

/** The rows that a count stands for. */
export interface Filter {
  name: string;
  /** What to say above them, where that is more than the name. */
  about?: string[];
  accepts: (row: ScanRow) => boolean;
}

export interface Arrangement {
  filter: Filter | null;
  search: string;
  sort: Sort;
}

const SORT_KEYS = {
  source: (_row: ScanRow, index: number) => index,
  verdict: (row: ScanRow) => -OUTCOMES.indexOf(outcomeOf(row)),
  score: (row: ScanRow) => ("error" in row ? -1 : row.probability),
  // Without its scheme, so that a site's links stand together.
  url: (row: ScanRow) => subjectOf(row).replace(/^https?:\/\//, ""),
};

/** The rows to show. Rows that tie keep the order of the input. */
export function arrangeRows(rows: ScanRow[], { filter, search, sort }: Arrangement): ScanRow[] {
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
function hasWords(row: ScanRow, words: string[]): boolean {
  if (words.length === 0) return true;
  const { client, status } = row.source;
  const exact = [client?.toLowerCase(), String(status ?? ""), "error" in row ? "" : row.detectors.request?.kind];
  const text = [subjectOf(row), placeOf(row.source), ...messagesOf(row)].join(" ").toLowerCase();
  return words.every((word) => exact.includes(word) || text.includes(word));
}
