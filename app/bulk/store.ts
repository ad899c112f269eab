import { create } from "zustand";
import { UNAUTHORIZED, whenKeyIsEntered } from "@/app/components/api/api-key";
import { requestScan } from "@/app/components/api/request-scan";
import { type ClientRow, type GroupBy, groupsBy, type MessageRow } from "@/lib/scan/groups/groups";
import type { Outcome, ScanRow } from "@/lib/scan/row";
import { Tally, type Summary } from "@/lib/scan/tally";
import type { Arrangement, Filter } from "./arrange-rows";
import { countOutcomes, type Item, itemsOf } from "./items";

/** Firefox cannot scroll a list much taller than this many rows. */
export const MAX_ROWS = 200_000;
const UNARRANGED: Arrangement & Pick<Bulk, "origin" | "returnTo"> = {
  origin: null,
  returnTo: null,
  filter: null,
  search: "",
  sort: { by: "source", descending: false },
};

export interface FinishedScan {
  state: "finished";
  files: File[];
  /** What the user said a log's fields mean, by the file's name. */
  fields: Map<string, string>;
  rows: ScanRow[];
  messages: MessageRow[];
  items: Item[];
  /** Of the items. The summary counts only rows. */
  outcomes: Record<Outcome, number>;
  withPattern: ClientRow[];
  summary: Summary;
  ending: "complete" | "cancelled" | "too-many-rows";
  /** How much of the input had been read, from 0 to 1. */
  share: number;
  /** The files that the scan ended before. */
  unopened: File[];
}

export type Scan = { state: "empty" } | { state: "running"; share: number; rowCount: number } | FinishedScan;

/** A line of a table, and how far the table and the page were scrolled to show it. */
export interface Place {
  index: number;
  offset: number;
  pageOffset: number;
}

interface Bulk extends Arrangement {
  /** Where the group that is shown was opened. */
  origin: (Arrangement & { view: Bulk["view"]; place: Place }) | null;
  /** Where the next table starts. */
  returnTo: Place | null;
  text: string;
  scan: Scan;
  view: "rows" | GroupBy;
  /** A finished scan takes the form's place, until the user asks for it again. */
  showsForm: boolean;
}

const EMPTY: Bulk = { ...UNARRANGED, text: "", scan: { state: "empty" }, view: "rows", showsForm: true };

/** Outlives a visit to another page, in memory only. A scan goes on meanwhile. */
export const useBulk = create<Bulk>(() => EMPTY);

let running: AbortController | undefined;

export async function start(files: File[], fields = new Map<string, string>()): Promise<void> {
  running?.abort();
  const controller = (running = new AbortController());
  const { signal } = controller;
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0) || 1;
  const unopened = [...files];
  const rows: ScanRow[] = [];
  const messages: MessageRow[] = [];
  const tally = new Tally();
  let ending: FinishedScan["ending"] | undefined;
  let finishedBytes = 0;
  let share = 0;
  useBulk.setState({ ...UNARRANGED, scan: { state: "running", share, rowCount: 0 } });

  while (unopened.length > 0 && !signal.aborted) {
    const file = unopened.shift()!;
    for await (const batch of requestScan(file, fields.get(file.name) ?? "", signal)) {
      if (rows.length + batch.rows.length > MAX_ROWS) {
        ending = "too-many-rows";
        controller.abort();
      }
      if (signal.aborted) break;
      rows.push(...batch.rows);
      messages.push(...batch.messages);
      tally.add(batch);
      share = (finishedBytes + batch.bytesRead) / totalBytes;
      useBulk.setState({ scan: { state: "running", share, rowCount: rows.length } });
    }
    finishedBytes += file.size;
  }
  ending ??= signal.aborted ? "cancelled" : "complete";
  // A newer scan may have taken this one's place.
  if (running !== controller) return;
  const items = itemsOf(rows, messages);
  const clients = groupsBy("client");
  clients.add({ rows, messages });
  const scan: Scan = {
    state: "finished",
    files,
    fields,
    rows,
    messages,
    items,
    outcomes: countOutcomes(items),
    withPattern: clients.list().filter(({ client, patterns }) => client && patterns.length > 0),
    summary: tally.summary(),
    ending,
    share,
    unopened,
  };
  useBulk.setState({ scan, view: messages.length > 0 ? "message" : "rows", showsForm: false });
}

export function cancel(): void {
  running?.abort();
}

export function clear(): void {
  useBulk.setState(EMPTY);
}

/** A count shows exactly its rows, so nothing else may narrow them. A second press shows all again. */
export function toggleFilter(filter: Filter): void {
  useBulk.setState((bulk) => ({
    filter: bulk.filter?.name === filter.name ? null : filter,
    search: "",
    view: "rows",
    origin: null,
  }));
}

export function openGroup(group: Filter, place: Place): void {
  useBulk.setState(({ view, filter, search, sort }) => ({
    filter: group,
    search: "",
    view: "rows",
    origin: { view, filter, search, sort, place },
  }));
}

export function goBack(): void {
  const { origin } = useBulk.getState();
  if (!origin) return;
  const { place, ...arrangement } = origin;
  useBulk.setState({ ...arrangement, origin: null, returnTo: place });
}

export function showView(view: Bulk["view"]): void {
  if (view !== "rows" && view === useBulk.getState().origin?.view) return goBack();
  useBulk.setState({ view, filter: null, search: "", origin: null });
}

// A scan is in memory only, so the browser asks before it goes, on whichever page the user then is.
const askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();
useBulk.subscribe(({ scan }) => {
  if (scan.state === "empty") window.removeEventListener("beforeunload", askFirst);
  else window.addEventListener("beforeunload", askFirst);
});

whenKeyIsEntered(() => {
  const { scan } = useBulk.getState();
  const wasRefused = (row: ScanRow): boolean => "error" in row && row.error.code === UNAUTHORIZED;
  if (scan.state === "finished" && scan.rows.some(wasRefused)) void start(scan.files, scan.fields);
});
