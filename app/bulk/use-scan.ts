import { useEffect, useRef, useState } from "react";
import type { ScanRow } from "@/lib/scan/row";
import { Tally, type Summary } from "@/lib/scan/tally";
import { requestScan } from "./request-scan";

/** Firefox cannot scroll a list much taller than this many rows. */
export const MAX_ROWS = 200_000;

export interface FinishedScan {
  state: "finished";
  files: File[];
  /** The column that was chosen for a file, by its name. */
  columns: Map<string, string>;
  rows: ScanRow[];
  summary: Summary;
  ending: "complete" | "cancelled" | "too-many-rows";
}

export type Scan = { state: "empty" } | { state: "running"; share: number; rowCount: number } | FinishedScan;

export interface Scanner {
  scan: Scan;
  start(files: File[], columns?: Map<string, string>): Promise<void>;
  cancel(): void;
  clear(): void;
}

export function useScan(): Scanner {
  const [scan, setScan] = useState<Scan>({ state: "empty" });
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  async function start(files: File[], columns = new Map<string, string>()): Promise<void> {
    running.current?.abort();
    const controller = (running.current = new AbortController());
    const { signal } = controller;
    const totalBytes = files.reduce((sum, { size }) => sum + size, 0) || 1;
    const rows: ScanRow[] = [];
    const tally = new Tally();
    let ending: FinishedScan["ending"] | undefined;
    let finishedBytes = 0;
    setScan({ state: "running", share: 0, rowCount: 0 });

    for (const file of files) {
      if (signal.aborted) break;
      for await (const batch of requestScan(file, columns.get(file.name) ?? "", signal)) {
        if (rows.length + batch.rows.length > MAX_ROWS) {
          ending = "too-many-rows";
          controller.abort();
        }
        if (signal.aborted) break;
        rows.push(...batch.rows);
        tally.add(batch);
        setScan({ state: "running", share: (finishedBytes + batch.bytesRead) / totalBytes, rowCount: rows.length });
      }
      finishedBytes += file.size;
    }
    ending ??= signal.aborted ? "cancelled" : "complete";
    // A newer scan may have taken this one's place.
    if (running.current !== controller) return;
    setScan({ state: "finished", files, columns, rows, summary: tally.summary(), ending });
  }

  return { scan, start, cancel: () => running.current?.abort(), clear: () => setScan({ state: "empty" }) };
}
